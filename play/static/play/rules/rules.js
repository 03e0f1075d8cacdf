// The rules, for marking the board at once. Only the server judges a solve.
// tests/rule_cases.json holds this file and puzzles/engine/rules.py to the same answers.

/** @import { Puzzle } from "../types.js" */
import { gettext } from "../lib/i18n.js";
import { geometry, range } from "./geometry.js";

/** @typedef {{kind: "given" | "repeat" | "clue", cells: number[], slots: number[], text: string}} Fault */

/** For each building, whether it is taller than all in front of it. @param {number[]} heights */
export function visible(heights) {
  return heights.map((height, depth) => height > Math.max(0, ...heights.slice(0, depth)));
}

/** @param {number[]} heights */
export function seen(heights) {
  return visible(heights).filter(Boolean).length;
}

/**
 * Every rule that a board breaks. Blanks break none, and only a full line misses a clue.
 * @param {Puzzle} puzzle @param {number[]} grid
 */
export function faults(puzzle, grid) {
  const shape = geometry(puzzle);
  /** @type {Fault[]} */
  const found = [];
  puzzle.givens.forEach((height, cell) => {
    if (!height || !grid[cell] || grid[cell] === height) return;
    const text = gettext("{cell} is given as {height}", { cell: shape.cellName(cell), height });
    found.push({ kind: "given", cells: [cell], slots: [], text });
  });
  for (const house of shape.houses) {
    for (let height = 1; height <= puzzle.size; height++) {
      const cells = house.cells.filter((cell) => grid[cell] === height);
      if (cells.length < 2) continue;
      const values = { house: shape.houseName(house), height };
      const text = gettext("{house} holds {height} more than once", values);
      found.push({ kind: "repeat", cells, slots: [], text });
    }
  }
  shape.sightlines.forEach((cells, slot) => {
    const [wanted, heights] = [puzzle.clues[slot], cells.map((cell) => grid[cell])];
    if (!wanted || !heights.every(Boolean) || seen(heights) === wanted) return;
    const values = { clue: shape.clueName(slot), wanted, seen: seen(heights) };
    const text = gettext("{clue} wants {wanted} and sees {seen}", values);
    found.push({ kind: "clue", cells, slots: [slot], text });
  });
  return found;
}

/**
 * The clues of unfinished lines that no order of a line's missing heights would meet.
 * @param {Puzzle} puzzle @param {number[]} grid @returns {Fault[]}
 */
export function impossibleClues(puzzle, grid) {
  const shape = geometry(puzzle);
  return shape.sightlines.flatMap((cells, slot) => {
    const [wanted, heights] = [puzzle.clues[slot], cells.map((cell) => grid[cell])];
    const placed = heights.filter(Boolean);
    if (!wanted || !heights.includes(0) || new Set(placed).size < placed.length) return [];
    const counts = possibleCounts(heights);
    if (counts.includes(wanted)) return [];
    const [least, most] = [Math.min(...counts), Math.max(...counts)];
    const values = { clue: shape.clueName(slot), wanted, least, most };
    let text = gettext("{clue} wants {wanted} and can only see more or fewer", values);
    if (wanted > most) text = gettext("{clue} wants {wanted} and can see at most {most}", values);
    if (wanted < least)
      text = gettext("{clue} wants {wanted} and will see at least {least}", values);
    return [{ kind: /** @type {const} */ ("clue"), cells, slots: [slot], text }];
  });
}

/** What a line could show once its blanks are filled. @param {number[]} heights */
function possibleCounts(heights) {
  const all = heights.map((_, index) => index + 1);
  const missing = all.filter((height) => !heights.includes(height));
  // Maps each set of heights that could fill the cells so far to the counts that a clue could see
  // of them. Both are bit masks.
  let prefixes = new Map([[0, 1]]);
  for (const placed of heights) {
    const longer = new Map();
    for (const [used, counts] of prefixes) {
      for (const bit of (placed ? [placed] : missing).map((height) => 1 << height)) {
        if (used & bit) continue;
        longer.set(used | bit, longer.get(used | bit) | (bit > used ? counts << 1 : counts));
      }
    }
    prefixes = longer;
  }
  const [counts] = prefixes.values();
  return all.filter((count) => counts & (1 << count));
}

/**
 * What a board should mark. A line is complete when it holds each height once and misses neither
 * of its clues; `complete` has the slots at both its ends.
 * @param {Puzzle} puzzle @param {number[]} grid
 */
export function marks(puzzle, grid) {
  const shape = geometry(puzzle);
  const broken = faults(puzzle, grid);
  const missed = new Set(broken.flatMap((fault) => fault.slots));
  const whole = range(4 * puzzle.size).filter((slot) => {
    const heights = shape.sightlines[slot].map((cell) => grid[cell]);
    return !missed.has(slot) && new Set(heights.filter(Boolean)).size === puzzle.size;
  });
  return {
    repeated: new Set(broken.flatMap((fault) => (fault.kind === "repeat" ? fault.cells : []))),
    missed,
    met: new Set(whole.filter((slot) => puzzle.clues[slot])),
    complete: new Set(whole.filter((slot) => !missed.has(shape.facing(slot)))),
  };
}
