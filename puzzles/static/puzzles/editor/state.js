// What the editor holds, which is the fields of `GridForm`, and what the server's tables say of it.

/**
 * @typedef {object} State
 * @property {string} shape the size, and whether there are boxes
 * @property {string} parks
 * @property {string} clue
 * @property {string} diagonals
 * @property {string} regions this and the next two have a character for each place, and 0 is blank
 * @property {string} clues
 * @property {string} givens
 */

/** @typedef {{kind: string, cells: number[]}} House */

/**
 * @type {{
 *   digits: string,
 *   shapes: Record<string, {size: number, houses: House[]}>,
 *   highestClues: Record<string, Record<number, number>>,
 * }}
 */
const tables = JSON.parse(document.getElementById("tables")?.textContent ?? "");

/** The character for each clue. Above 9 it is a letter. */
export const DIGITS = tables.digits;
export const PARK = "P";

/** @param {State} state */
export function rulesOf({ shape, parks, clue, diagonals }) {
  const { size, houses } = tables.shapes[shape];
  const tallest = size - Number(parks);
  return {
    size,
    tallest,
    highestClue: tables.highestClues[clue || "count"][tallest],
    boxes: houses.filter(({ kind }) => kind === "box"),
    diagonals: houses.filter(({ kind }) => diagonals && kind === "diagonal"),
  };
}
