// The city in a game. It lies over the grid, which stays the one place where moves are made: a
// tap on a lot is passed to its cell, and the keys and screen readers still work the grid.

/** @import { Session } from "../net/session.js" */
import { preferences } from "../game/preferences.js";
import { byId, el } from "../lib/dom.js";
import { geometry, range } from "../rules/geometry.js";
import { heightsOf } from "../state/board.js";
import { City } from "./city.js";

// Without its styles the city is a black heap, so this module fails to load if they do.
await new Promise((onload, onerror) => {
  const link = el("link", { rel: "stylesheet", href: new URL("city.css", import.meta.url).href });
  document.head.append(Object.assign(link, { onload, onerror }));
});

const FIREWORKS = 5;

/**
 * Covers the board with its city, which follows it until the function returned is called.
 * @param {Session} session @param {HTMLElement} place
 * @param {{solved: boolean, rising: boolean}} occasion
 */
export function coverBoard(session, place, { solved, rising }) {
  const [board, puzzle] = [byId("board"), session.state.game?.puzzle];
  if (!puzzle) return () => {};
  const cells = range(puzzle.size ** 2).map((cell) => {
    const { row, column } = geometry(puzzle).place(cell);
    const found = board.querySelector(`[data-cell="r${row + 1}c${column + 1}"]`);
    return /** @type {HTMLElement} */ (found);
  });
  const view = () => ({
    grid: heightsOf(session.state.board?.cells ?? []),
    selected: solved ? null : cells.findIndex((cell) => cell.matches('[aria-selected="true"]')),
    marking: !solved && preferences.marking,
  });
  const select = (/** @type {number} */ cell) => {
    cells[cell].focus({ preventScroll: true });
    cells[cell].click();
  };
  const city = new City(puzzle, view(), !solved && session.canMove ? select : undefined);
  place.replaceChildren(city.element);
  if (rising) city.rise();
  if (rising && solved)
    city.element.prepend(...range(FIREWORKS).map(() => el("i", { class: "firework" })));
  if (solved && document.activeElement?.closest("#board, #city-switch"))
    city.element.focus({ preventScroll: true });

  // Whatever changes the grid beneath, be it a move or the selection, changes the city.
  const changes = new MutationObserver(() => city.draw(view()));
  changes.observe(board, { subtree: true, attributeFilter: ["aria-selected", "aria-label"] });
  const lookAtFocus = (/** @type {FocusEvent} */ { target, relatedTarget }) => {
    const clues = /** @type {unknown[]} */ ([...board.querySelectorAll("[data-clue]")]);
    if (clues.includes(target)) city.look(clues.indexOf(target));
    else if (clues.includes(relatedTarget)) city.look(null);
  };
  board.addEventListener("focusin", lookAtFocus);
  return () => {
    changes.disconnect();
    board.removeEventListener("focusin", lookAtFocus);
    if (city.element.contains(document.activeElement)) byId("city-switch").focus();
    city.element.remove();
  };
}
