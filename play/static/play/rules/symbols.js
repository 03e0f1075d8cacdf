// What a cell can hold: the heights from 1 to the tallest and, as the number after them, a park.

/** @import { Puzzle } from "../types.js" */
import { range } from "./geometry.js";

/** @typedef {ReturnType<typeof symbolsOf>} Symbols */

/** @param {Pick<Puzzle, "size" | "rules">} puzzle */
export function symbolsOf({ size, rules }) {
  const parks = rules?.parks ?? 0;
  const tallest = size - parks;
  const park = parks ? tallest + 1 : Number.NaN; // which no cell holds
  return {
    tallest,
    park,
    all: range(parks ? park : tallest).map((index) => index + 1),
    /** How often each house holds it. @param {number} symbol */
    times: (symbol) => (symbol === park ? parks : 1),
  };
}
