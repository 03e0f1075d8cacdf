// Whether a move on a practice board is the technique at work.

/** @import { Move } from "../types.js" */
/** @import { Scene } from "./walkthrough.js" */
import { mark } from "../state/board.js";

/**
 * @typedef {[cell: number, height: number][]} Heights
 * @typedef {{placements: Heights, removals: Heights, scenes: Scene[]}} Answer
 * @typedef {{solution: number[], notes: number[], answers: Answer[]}} Key
 */

/**
 * @param {Key} key @param {Move} move
 * @returns {Answer | "wrong" | "other" | "erased" | null} "other" is true, but not by this
 *   technique. "erased" takes all the notes that a cell began with. null needs no verdict.
 */
export function judge({ solution, notes, answers }, move) {
  const about = (/** @type {Heights} */ heights, /** @type {number} */ cell) =>
    heights.flatMap(([where, height]) => (where === cell ? [height] : []));
  const placing = (/** @type {number} */ cell) =>
    answers.find(({ placements }) => about(placements, cell).length);

  if (move.type === "set" && move.height) {
    if (move.height !== solution[move.cell]) return "wrong";
    return placing(move.cell) ?? "other";
  }
  if (move.type === "set" && notes[move.cell]) return "erased";
  if (move.type === "note" && !move.on && notes[move.cell] & mark(move.height)) {
    if (move.height === solution[move.cell]) return "wrong";
    const removing = answers.find(({ removals }) =>
      about(removals, move.cell).includes(move.height),
    );
    return removing ?? placing(move.cell) ?? "other";
  }
  return null;
}
