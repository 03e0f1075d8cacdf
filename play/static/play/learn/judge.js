// Whether a move on a practice board is the technique at work.

/** @import { Move } from "../types.js" */
/** @import { Frame } from "./walkthrough.js" */
import { mark } from "../state/board.js";

/**
 * @typedef {{placements: [cell: number, height: number][], frame: Frame}} Answer
 * @typedef {{solution: number[], notes: number[], answers: Answer[]}} Key
 */

/**
 * @param {Key} key @param {Move} move
 * @returns {Answer | "wrong" | "other" | "erased" | null} "other" is true, but not by this
 *   technique. "erased" takes all the notes that a cell began with. null needs no verdict.
 */
export function judge({ solution, notes, answers }, move) {
  if (move.type === "set" && move.height) {
    if (move.height !== solution[move.cell]) return "wrong";
    return answers.find((answer) => leaves(answer, move.cell) === mark(move.height)) ?? "other";
  }
  if (move.type === "set" && notes[move.cell]) return "erased";
  if (move.type === "note" && !move.on && notes[move.cell] & mark(move.height)) {
    if (move.height === solution[move.cell]) return "wrong";
    return answers.find((answer) => !(leaves(answer, move.cell) & mark(move.height))) ?? "other";
  }
  return null;

  /** The heights that an answer leaves open in a cell. @param {Answer} answer @param {number} cell */
  function leaves({ placements, frame }, cell) {
    const placed = placements.find(([where]) => where === cell);
    if (placed) return mark(placed[1]);
    const struck = (frame.struck ?? []).filter(([where]) => where === cell);
    return struck.length ? struck.reduce((left, [, h]) => left & ~mark(h), notes[cell]) : ~0;
  }
}
