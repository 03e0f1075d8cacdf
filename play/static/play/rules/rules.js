// The rules, for marking the board at once. Only the server judges a solve.
// tests/rule_cases.json holds this file and puzzles/engine/rules.py to the same answers.

/** @import { Puzzle } from "../types.js" */
import { gettext, interpolate } from "../lib/i18n.js";
import { geometry, range } from "./geometry.js";
import { symbolsOf } from "./symbols.js";

/** @typedef {{kind: "given" | "repeat" | "clue", cells: number[], slots: number[], text: string}} Fault */

/** For each cell, whether it is a building that is taller than all in front of it.
 * @param {number[]} line @param {number} [park] the symbol of a park, which hides nothing */
export function visible(line, park) {
  const heights = line.map((symbol) => (symbol === park ? 0 : symbol));
  return heights.map((height, depth) => height > Math.max(0, ...heights.slice(0, depth)));
}

/** @param {number[]} line @param {number} [park] */
export function seen(line, park) {
  return visible(line, park).filter(Boolean).length;
}

/** The numbers that a clue of this line could be. @param {Puzzle} puzzle @param {number[]} line */
export function readings(puzzle, line) {
  const lit = visible(line, symbolsOf(puzzle).park);
  const heights = line.filter((_, depth) => lit[depth]);
  return readingsOfSight(
    puzzle,
    heights.reduce((sight, height) => sight | (1 << (height - 1)), 0),
  );
}

/** @param {Puzzle} puzzle @param {number} sight the heights seen, with bit h - 1 for height h */
function readingsOfSight({ rules }, sight) {
  return rules?.readings?.[sight] ?? [sight.toString(2).replaceAll("0", "").length];
}

/**
 * Every rule that a board breaks. Blanks break none, and only a full line misses a clue.
 * @param {Puzzle} puzzle @param {number[]} grid
 */
export function faults(puzzle, grid) {
  const [shape, symbols] = [geometry(puzzle), symbolsOf(puzzle)];
  /** @type {Fault[]} */
  const found = [];
  puzzle.givens.forEach((height, cell) => {
    if (!height || !grid[cell] || grid[cell] === height) return;
    const values = { cell: shape.cellName(cell), height };
    const text =
      height === symbols.park
        ? gettext("{cell} is given as a park", values)
        : gettext("{cell} is given as {height}", values);
    found.push({ kind: "given", cells: [cell], slots: [], text });
  });
  for (const house of shape.houses) {
    for (const height of symbols.all) {
      const cells = house.cells.filter((cell) => grid[cell] === height);
      if (cells.length <= symbols.times(height)) continue;
      const values = { house: house.name, height };
      const text =
        height === symbols.park
          ? gettext("{house} holds too many parks", values)
          : gettext("{house} holds {height} more than once", values);
      found.push({ kind: "repeat", cells, slots: [], text });
    }
  }
  shape.sightlines.forEach((cells, slot) => {
    const [wanted, line] = [puzzle.clues[slot], cells.map((cell) => grid[cell])];
    if (!wanted || !line.every(Boolean)) return;
    const read = readings(puzzle, line);
    if (read.includes(wanted)) return;
    const missed = puzzle.rules?.missed ?? gettext("{clue} wants {wanted} and sees {0}");
    const text = interpolate(missed, { ...Object(read), clue: shape.clueName(slot), wanted });
    found.push({ kind: "clue", cells, slots: [slot], text });
  });
  return found;
}

/**
 * The clues of unfinished lines that no order of a line's missing symbols would meet.
 * @param {Puzzle} puzzle @param {number[]} grid @returns {Fault[]}
 */
export function impossibleClues(puzzle, grid) {
  const shape = geometry(puzzle);
  return shape.sightlines.flatMap((cells, slot) => {
    const [wanted, line] = [puzzle.clues[slot], cells.map((cell) => grid[cell])];
    if (!wanted || !line.includes(0) || hasRepeat(puzzle, line)) return [];
    const each = possibleSights(puzzle, line).map((sight) => readingsOfSight(puzzle, sight));
    const possible = each.flat();
    if (possible.includes(wanted)) return [];
    const [least, most] = [Math.min(...possible), Math.max(...possible)];
    const values = { clue: shape.clueName(slot), wanted, least, most };
    let text = gettext("{clue} wants {wanted} and can only see more or fewer", values);
    if (wanted > most) text = gettext("{clue} wants {wanted} and can see at most {most}", values);
    if (wanted < least)
      text = gettext("{clue} wants {wanted} and will see at least {least}", values);
    if (each[0].length > 1)
      text = gettext("{clue} is {wanted}, and no reading of it can come true", values);
    return [{ kind: /** @type {const} */ ("clue"), cells, slots: [slot], text }];
  });
}

/** @param {Puzzle} puzzle @param {number[]} line */
function hasRepeat(puzzle, line) {
  const { all, times } = symbolsOf(puzzle);
  return all.some((symbol) => line.filter((each) => each === symbol).length > times(symbol));
}

/** What could be seen of a line once it is filled. @param {Puzzle} puzzle @param {number[]} line */
function possibleSights(puzzle, line) {
  const { all, park, times } = symbolsOf(puzzle);
  const missing = all.flatMap((symbol) =>
    range(times(symbol) - line.filter((each) => each === symbol).length).map(() => symbol),
  );
  // Each way to fill the cells so far is one number: which of `missing` it uses, and its sight.
  const SIGHT = 1 << puzzle.size;
  let ways = new Set([0]);
  for (const placed of line) {
    const longer = new Set();
    for (const way of ways) {
      for (const [index, symbol] of (placed ? [placed] : missing).entries()) {
        const [uses, bit] = [placed ? 0 : SIGHT << index, 1 << (symbol - 1)];
        if (!(way & uses))
          longer.add(way | uses | (symbol !== park && bit > way % SIGHT ? bit : 0));
      }
    }
    ways = longer;
  }
  return [...ways].map((way) => way % SIGHT);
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
    return !missed.has(slot) && heights.every(Boolean) && !hasRepeat(puzzle, heights);
  });
  return {
    repeated: new Set(broken.flatMap((fault) => (fault.kind === "repeat" ? fault.cells : []))),
    missed,
    met: new Set(whole.filter((slot) => puzzle.clues[slot])),
    complete: new Set(whole.filter((slot) => !missed.has(shape.facing(slot)))),
  };
}
