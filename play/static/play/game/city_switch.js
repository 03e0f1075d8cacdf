// Whether the board shows as a grid or as a city, whose code is fetched only when it is wanted.

/** @import { Session } from "../net/session.js" */
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { notify } from "./notices.js";
import { solvedIn } from "./outcome.js";
import { onPreferences, prefer, preferences } from "./preferences.js";

/** @param {Session} session */
export function mountCitySwitch(session) {
  const place = byId("city");
  let [shown, solvedBoard, risen, asked] = ["", "", false, false];
  let uncover = () => {};

  async function update() {
    const { game, board } = session.state;
    const key = board && game?.puzzle ? `${game.number} ${board.stream}` : "";
    const solved = solvedIn(session) !== null;
    // Each solve rises, whatever the preference, which is for play.
    const rising = solved && solvedBoard !== key;
    if (rising) [solvedBoard, risen] = [key, true];
    const wanted = key && (solved ? risen : preferences.city);
    const next = wanted ? `${key} ${solved} ${session.canMove}` : "";
    if (next === shown) return;
    shown = next;
    const city = wanted && (await import("../city/over_board.js").catch(() => null));
    if (shown !== next) return;
    uncover();
    uncover = city ? city.coverBoard(session, place, { solved, rising }) : () => {};
    if (asked && wanted && !city)
      notify(gettext("The city did not load. Reload the page when you are online."));
    asked = false;
  }

  /** @param {boolean} on */
  function show(on) {
    if (on) [shown, asked] = ["", true];
    risen = on;
    if (solvedIn(session) === null) prefer("city", on);
    else update();
  }

  byId("city-switch").addEventListener("click", () => show(!place.firstChild));
  // The focus is never left under a finished city, which shows no selection.
  byId("board").addEventListener("focusin", () => {
    if (place.firstChild && solvedIn(session) !== null) show(false);
  });
  session.subscribe(update);
  onPreferences(update);
}
