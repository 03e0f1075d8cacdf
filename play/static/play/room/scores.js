// Lists of scores, and what follows any game: the running score and the replays.

/** @import { RoomState } from "../types.js" */
/** @import { Parts } from "./parts.js" */
/** @import { Row } from "./summary.js" */
import { el, setAttributes, setProperties, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";
import { drawList, show } from "./parts.js";
import { standings } from "./summary.js";

const REPLAYS_LINKED = 9;

/** @param {HTMLElement} list @param {Row[]} rows @param {number} [you] */
export function drawScores(list, rows, you) {
  const make = () => el("li", {}, el("b"), el("bdi"), el("span"));
  drawList(list, rows, make, (item, row) => {
    const { seat, name, place, share, figure, colour, out, position, gap } = row;
    setAttributes(item, {
      "data-colour": colour,
      "data-place": place,
      "data-out": out,
      "data-gap": gap,
      "aria-current": seat === you && "true",
    });
    setProperties(item, { share });
    setText(item.children[0], String(place ?? position ?? ""));
    setText(item.children[1], name);
    setText(item.children[2], figure);
  });
}

/** Fills in room_pages/afterwards.html. @param {Parts} parts @param {RoomState} state */
export function drawAfterwards(parts, state) {
  const { game, room, members, you } = state;
  const over = game?.phase === "over";
  // In a room's first series, the running score would only repeat the series' standings.
  const running = game ? over && game.number > (room.round || 1) : members.some((m) => m.score);
  const earlier = over ? Math.min(game.number - 1, REPLAYS_LINKED) : 0;
  show(parts, { running, links: over || running, replay: over, earlier });
  show(parts, { everyone: over && state.field });
  if (running) drawScores(parts.totals, standings(state, "room"), you);

  const href = sitePath(`/g/${room.code}/${game?.number}/`);
  if (!over || parts.replay.getAttribute("href") === href) return;
  parts.replay.setAttribute("href", href);
  parts.everyone.setAttribute("href", `${href}results/#you`);
  const links = Array.from({ length: earlier }, (_, index) => {
    const number = game.number - earlier + index;
    const label = gettext("Game {number}", { number });
    return el(
      "a",
      { href: sitePath(`/g/${room.code}/${number}/`), "aria-label": label },
      String(number),
    );
  });
  parts.replays.replaceChildren(...links);
}
