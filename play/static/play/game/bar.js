// The game's name, its clock, and pausing.

/** @import { Session } from "../net/session.js" */
/** @import { RoomState } from "../types.js" */
import { byId, setAttributes, setText } from "../lib/dom.js";
import { formatTime, kindName } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { notify, sendOrNotify } from "./notices.js";
import { onPreferences, prefer, preferences } from "./preferences.js";

/** @param {Session} session */
export function mountBar(session) {
  const [clock, pause, resume, cover] = ["clock", "pause", "resume", "cover"].map(byId);
  let nextSecond = 0;

  function drawClock() {
    const elapsed = session.elapsed();
    const left = timeLeft(session.state, elapsed);
    const time = formatTime(left === null ? elapsed : left + 999);
    const shown = preferences.clock;
    setText(byId("time"), shown ? time : "");
    setAttributes(clock, {
      hidden: !session.state.game?.puzzle || session.state.room.rules.practice,
      "aria-label": shown ? gettext("{time}. Hide the clock", { time }) : gettext("Show the clock"),
    });
    clearTimeout(nextSecond);
    nextSecond = setTimeout(drawClock, left ? left % 1000 || 1000 : 1000 - (elapsed % 1000));
  }

  clock.addEventListener("click", () => prefer("clock", !preferences.clock));
  pause.addEventListener("click", () => {
    const { game, board } = session.state;
    const run = () => sendOrNotify(session, { type: "pause", on: true });
    const couldRank = game?.dealt && !game.paused_for && !board?.hints;
    if (!couldRank || !session.reachable) return run();
    notify(gettext("Pausing leaves this solve unranked."), { label: gettext("Pause anyway"), run });
  });
  resume.addEventListener("click", () => sendOrNotify(session, { type: "pause", on: false }));
  onPreferences(drawClock);

  session.subscribe(() => {
    const { room, game } = session.state;
    const paused = game?.phase === "playing" && game.paused_at !== null;
    const wasPaused = !cover.hidden;
    setText(byId("title"), title(session.state));
    setText(byId("credit"), credit(session.state));
    setText(byId("rules"), game?.puzzle?.rules.sentence ?? "");
    cover.hidden = !paused;
    const pausable = room.rules.pause && !game?.daily && typeof game?.device_clock !== "number";
    pause.hidden = !pausable || !session.canMove;
    if (paused && !wasPaused) resume.focus();
    drawClock();
  });
}

/** One player's clock counts down to a deadline.
 * @param {RoomState} state @param {number} elapsed */
function timeLeft({ room, game }, elapsed) {
  if (!room.rules.private || !game?.deadline) return null;
  if (game.ending === "solved" && !room.rules.sprint) return null;
  return Math.max(0, game.deadline - game.starts_at - elapsed);
}

/** @param {RoomState} state */
function title({ room, game }) {
  if (!game && room.rules.practice) return gettext("Practice");
  if (!game?.puzzle) return room.rules.sprint ? gettext("Sprint") : gettext("Race");
  const { size, rules, level } = game.puzzle;
  return kindName(size, rules.variant, level);
}

/** @param {RoomState} state */
function credit({ game }) {
  const { title, author } = game?.puzzle ?? {};
  const parts = [
    game?.daily && gettext("Daily"),
    title,
    author && gettext("by {author}", { author }),
  ];
  return parts.filter(Boolean).join(" · ");
}
