// The page's dialogs: the menu with its preferences, the shortcuts, and the room on a small screen.

/** @import { Session } from "../net/session.js" */
/** @import { Preference } from "./preferences.js" */
import { byId } from "../lib/dom.js";
import { sitePath } from "../lib/paths.js";
import { onPreferences, prefer, preferences } from "./preferences.js";

const ROOM_BESIDE_BOARD = "(min-width: 70rem)"; // as in wide.css

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} id */
export function openDialog(id) {
  if (!dialog(id).open) dialog(id).showModal();
}

/** @param {Session} session */
export function mountMenu(session) {
  for (const opener of document.querySelectorAll("[data-opens]")) {
    opener.addEventListener("click", () => openDialog(opener.getAttribute("data-opens") ?? ""));
  }
  for (const sheet of ["menu", "shortcuts", "room-sheet"].map(dialog)) {
    // A press on the dialog itself is on its backdrop, since its content fills it.
    sheet.addEventListener("mousedown", ({ target }) => target === sheet && sheet.close());
    for (const closer of sheet.querySelectorAll("[data-closes]")) {
      closer.addEventListener("click", () => sheet.close());
    }
  }
  mountPreferences();
  placeRoom();

  byId("reset").addEventListener("click", () => session.move({ type: "reset" }));
  session.subscribe(() => {
    const { room, game, you } = session.state;
    byId("reset").hidden = !session.canMove || (room.rules.team && room.host !== you);
    byId("rewind").hidden = !session.canMove || !room.rules.hints;
    byId("print").hidden = !game?.puzzle;
    byId("print").setAttribute("href", sitePath(`/g/${room.code}/${game?.number}/print/`));
  });
}

function mountPreferences() {
  for (const box of byId("preferences").querySelectorAll("input")) {
    const name = /** @type {Preference} */ (box.name);
    const show = () => {
      box.checked = preferences[name];
    };
    box.addEventListener("change", () => prefer(name, box.checked));
    onPreferences(show);
    show();
  }
}

function placeRoom() {
  const wide = matchMedia(ROOM_BESIDE_BOARD);
  const place = () => {
    dialog("room-sheet").close();
    byId(wide.matches ? "room-aside" : "room-sheet-body").append(byId("room-panel"));
  };
  wide.addEventListener("change", place);
  place();
}
