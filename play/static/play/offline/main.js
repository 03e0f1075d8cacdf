// The list of this device's games, with or without the server.

/** @import { RoomState } from "../types.js" */
import { byId, el } from "../lib/dom.js";
import { formatTime, kindName } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { withPending } from "../state/room.js";
import { mountKeeping } from "./keep.js";
import { allGames, changes, forgetGame, pathOf } from "./store.js";
import { isRight, unsentMoves } from "./unsent.js";

const list = byId("stored-games");
const remove = document.getElementById("remove");
const form = document.getElementById("keep");
let drawing = Promise.resolve();

/** There is no cache on plain HTTP. */
const storedStates = async () => (await allGames().catch(() => [])).map(({ state }) => state);

async function draw() {
  const states = await storedStates();
  const focused = list.querySelector(":focus")?.getAttribute("href");
  states.sort((a, b) => (a.game?.starts_at ?? 0) - (b.game?.starts_at ?? 0));
  list.replaceChildren(...states.map(item));
  [...list.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
  byId("no-games").hidden = states.length > 0;
  if (remove) remove.hidden = !states.length;
}

/** @param {RoomState} stored */
function item(stored) {
  const { room, game } = stored;
  const { size = 0, rules, level } = game?.puzzle ?? {};
  const name = kindName(size, rules?.variant ?? "", level);
  const [note, badge, tone] = describe(stored);
  const about = room.rules.team ? `${gettext("Co-op")} · ${note}` : note;
  const link = el(
    "a",
    { class: "card room-link", href: pathOf(room.code) },
    el("span", {}, el("b", {}, name), " ", el("small", {}, about)),
    el("span", { class: `badge ${tone}` }, badge),
  );
  return el("li", {}, link);
}

/** @param {RoomState} stored @returns {[note: string, badge: string, tone: string]} */
function describe(stored) {
  const state = withPending(stored, unsentMoves(stored));
  const { game, board, members, you } = state;
  if (game?.phase === "over") {
    const time = members.find(({ seat }) => seat === you)?.result?.time;
    if (typeof time !== "number") return [gettext("Not solved"), gettext("Over"), ""];
    return [formatTime(time), gettext("Solved"), "success"];
  }
  if (isRight(state)) return [gettext("Waiting for the verdict"), gettext("Right"), "success"];
  const left = board?.cells.filter(([height]) => !height).length ?? 0;
  const note = ngettext("{count} cell to fill", "{count} cells to fill", left);
  return [note, board?.undo.length ? gettext("Resume") : gettext("Play"), "accent"];
}

function redraw() {
  drawing = drawing.then(draw);
}

changes.addEventListener("change", redraw);
addEventListener("pageshow", redraw);
redraw();

remove?.addEventListener("click", async () => {
  for (const { room } of await storedStates()) await forgetGame(room.code);
  byId("keep-button").focus();
});
document.getElementById("try-again")?.addEventListener("click", () => location.reload());
if (form instanceof HTMLFormElement) mountKeeping(form);
