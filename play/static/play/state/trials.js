// A seat's open trials, the outermost first. Each holds all that the seat has changed since its
// Try, cell by cell. It follows play/game/trials.py.

/** @import { CellState, Sheet, Trial, Tried } from "../types.js" */

export const MAX_TRIALS = 9;

/** @param {number[]} one @param {number[]} other */
export const same = (one, other) => one.every((part, index) => part === other[index]);

/** A cell's content and its markup together.
 * @param {Sheet} sheet @param {number} cell @returns {CellState} */
export const stateAt = ({ cells, markup }, cell) => [...cells[cell], ...markup[cell]];

/** The cell without a trial's change to it. What partners have done there since stays.
 * @param {CellState} now @param {CellState} before @param {CellState} after @returns {CellState} */
export function takenBack(now, before, after) {
  const [height, , by] = now;
  const colour = now[4] === after[4] ? before[4] : now[4];
  const whole = (/** @type {CellState} */ state) =>
    /** @type {CellState} */ ([...state.slice(0, 4), colour]);
  if (height !== after[0] || (height && by !== after[2])) return whole(now);
  if (before[0] !== after[0]) return whole(before);
  const [notes, corners] = [1, 3].map((part) => {
    const switched = before[part] ^ after[part];
    return after[part] && !now[part] ? 0 : (now[part] & ~switched) | (before[part] & switched);
  });
  return [height, notes, notes === before[1] ? before[2] : by, corners, colour];
}

/** With these changes added to the innermost trial, if there is one.
 * @param {Trial[]} trials @param {Trial} changes */
export function extended(trials, changes) {
  if (!trials.length) return trials;
  const trial = { ...trials.at(-1) };
  for (const [cell, [before, after]] of Object.entries(changes)) {
    const first = trial[cell] ? takenBack(before, ...trial[cell]) : before;
    if (first.every((part, index) => index === 2 || part === after[index])) delete trial[cell];
    else trial[cell] = [first, after];
  }
  return [...trials.slice(0, -1), trial];
}

/** What `patched` needs to turn the one into the other.
 * @param {Trial[]} old @param {Trial[]} next */
export function difference(old, next) {
  return next.flatMap((trial, index) =>
    Object.keys({ ...old[index], ...trial })
      .filter((cell) => String(old[index]?.[cell]) !== String(trial[cell]))
      .map((cell) => /** @type {Tried} */ ([index + 1, Number(cell), trial[cell] ?? null])),
  );
}

/** @param {Trial[]} old @param {number} count @param {Tried[]} tried */
export function patched(old, count, tried) {
  const next = Array.from({ length: count }, (_, index) => ({ ...old[index] }));
  for (const [depth, cell, change] of tried) {
    if (change) next[depth - 1][cell] = change;
    else delete next[depth - 1][cell];
  }
  return next;
}

/**
 * The depth of the trial whose Discard would change what the cell shows, or 0. A cell that holds a
 * height shows no marks, and a colour alone does not put it in doubt.
 * @param {Sheet} sheet @param {number} cell
 */
export function trialDepth(sheet, cell) {
  const now = stateAt(sheet, cell);
  const inDoubt = (/** @type {Trial} */ trial) => {
    const then = trial[cell] ? takenBack(now, ...trial[cell]) : now;
    return [0, 1, 3].some((part) => then[part] !== now[part]);
  };
  return Math.max(
    0,
    ...Object.values(sheet.trials).map((own) => own.map(inDoubt).lastIndexOf(true) + 1),
  );
}
