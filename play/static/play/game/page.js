// Decides what the page shows, makes a `Table` for each new game, and passes key presses to it.

/** @import { Session } from "../net/session.js" */
import { shortcutOf } from "../board/keys.js";
import { byId } from "../lib/dom.js";
import { openDialog } from "./menu.js";
import { reportLateMoves } from "./notices.js";
import { onPreferences, preferences } from "./preferences.js";
import { Table } from "./table.js";

const HAS_ITS_OWN_KEYS = "input, textarea, select, dialog, #room-panel, #room-stage";

/** @param {Session} session */
export function mountPage(session) {
  const page = byId("game");
  /** @type {Table | null} */
  let table = null;
  let tableFor = "";

  function draw() {
    const { game, board, room } = session.state;
    const key = board && game?.puzzle ? `${game.number} ${board.stream}` : "";
    const before = page.dataset.view;
    const view = key ? viewOfBoard(session) : "stage";
    const focused = document.activeElement;
    const isNew = key !== tableFor;
    if (isNew) {
      for (const place of ["board", "keypad", "tools", "coach"]) byId(place).replaceChildren();
      table = key && game?.puzzle ? new Table(session, game.puzzle) : null;
      tableFor = key;
    }
    page.dataset.view = view;
    byId("room-stage").hidden = room.rules.private || !["stage", "over"].includes(view);
    table?.draw();
    // The button that began or resumed the game has gone, so its focus passes to the grid.
    const begun = view === "play" && (isNew || before !== "play") && before !== "loading";
    if (begun && !focused?.closest("input, textarea, dialog")) table?.editor.focus();
  }

  session.subscribe(draw);
  onPreferences(draw);
  session.on("event", (event) => table?.hear(event));
  session.on("point", (point) => table?.partners?.point(point));
  session.on("refused", (error) => error.ended || table?.coach.refused(error));
  reportLateMoves(session);
  byId("rewind").addEventListener("click", () => table?.coach.rewind());

  document.addEventListener("keydown", (event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.defaultPrevented || target.closest(HAS_ITS_OWN_KEYS)) return;
    if (!preferences.keysAnywhere && !target.closest("#board")) return;
    // These keys scroll the message.
    if (target.id === "coach" && /^(Arrow(Up|Down)|Page)/.test(event.key)) return;
    if (shortcutOf(event) === "?") openDialog("shortcuts");
    else if (page.dataset.view !== "paused") table?.handleKey(event);
  });
}

/** @param {Session} session */
function viewOfBoard({ state: { game }, me, canMove }) {
  if (game?.phase === "over" || me?.result) return "over";
  if (game?.paused_at) return "paused";
  return canMove ? "play" : "watch";
}
