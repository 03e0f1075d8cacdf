// The clock of a puzzle that was kept for offline. It runs only while the puzzle is in view and
// unsolved. Each move carries its reading to the server.

/** @import { Session } from "../net/session.js" */
import { forget, load, save } from "../lib/storage.js";
import { isRight } from "./unsent.js";

/** @param {Session} session */
export function mountStopwatch(session) {
  const key = `skyscrapers.stopwatch.${session.state.room.code}`;
  let counted = 0;
  /** @type {number | null} */
  let since = null;
  const read = () => counted + (since === null ? 0 : performance.now() - since);

  function update() {
    const { game } = session.state;
    const timed = game?.phase === "playing" && typeof game.device_clock === "number";
    if (!timed || session.connection.status === "stopped") {
      [counted, since] = [read(), null];
      return forget(key);
    }
    // Another tab, or another device, may have played it for longer.
    counted = Math.max(read(), game.device_clock ?? 0, Number(load(key)) || 0);
    since = document.hidden || isRight(session.state) ? null : performance.now();
    save(key, Math.round(counted));
  }

  session.stopwatch = read;
  session.subscribe(update);
  document.addEventListener("visibilitychange", update);
  addEventListener("pagehide", update);
}
