// One screen of an argument, as the board and the side view draw it.

/** @import { Screen } from "../types.js" */
/** @import { Spotlight } from "./board.js" */
import { mark } from "../state/board.js";

/** @param {Screen} screen @returns {Spotlight} */
export function spotlightOf({ cells, slots, ghosts, candidates, struck, placed, failing }) {
  /** @type {Record<number, number>} */
  const struckNotes = {};
  for (const [cell, height] of struck) struckNotes[cell] = (struckNotes[cell] ?? 0) | mark(height);
  const newest = ghosts.length ? ghosts.slice(-1) : struck;
  return {
    cells,
    slots,
    failing,
    targets: (placed.length ? placed : newest).map(([cell]) => cell),
    struck: struckNotes,
    candidates: Object.fromEntries(candidates),
    ghosts: Object.fromEntries(ghosts),
    proved: Object.fromEntries(placed),
  };
}

/** What skyline.js needs to show the screen's line side-on, if it has one. @param {Screen} screen */
export function sideViewOf({ side_view: view }) {
  return view ? { ...view, fromRight: view.slot >= 3 * view.heights.length } : undefined;
}
