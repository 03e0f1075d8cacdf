// A board as a value: what a move would do to it, and what an event does to it.
// It follows play/game/moves.py, so that a move can be drawn before the server answers.

/** @import { BoardEffect, BoardState, Change, Content, Move, Puzzle, Changes } from "../types.js" */
import { geometry } from "../rules/geometry.js";
import { symbolsOf } from "../rules/symbols.js";

const UNDO_DEPTH = 200;
const UNDO_CELLS = 2000;

/** @typedef {Map<number, [height: number, notes: number]>} Wanted */

/** The ticks before and after an undoable move. The protocol's undo lists do not hold them.
 * @type {WeakMap<Changes, {before: number[], after: number[]}>} */
const ticksOf = new WeakMap();

/** The bit of a height in a cell's notes. @param {number} height */
export const mark = (height) => (1 << height) >> 1;

/** @param {Content[]} cells */
export const heightsOf = (cells) => cells.map(([height]) => height);

/** @param {number[]} heights @param {number[]} [notes] @returns {Content[]} */
export const cellsOf = (heights, notes = []) => heights.map((h, cell) => [h, notes[cell] ?? 0, 0]);

/** @param {Content[]} cells @returns {BoardState} */
export function newBoard(cells) {
  return {
    stream: 0,
    seq: 0,
    cells,
    ticks: [],
    hints: 0,
    hint: null,
    undo: [],
    redo: [],
    last: null,
  };
}

/**
 * The board after a move. One that only the server can decide (`hint`, `rewind`) changes nothing.
 * @param {Puzzle} puzzle @param {BoardState} board @param {number} seat @param {Move} move
 */
export function play(puzzle, board, seat, move) {
  const effect = effectOf(puzzle, board, seat, move);
  return effect ? applyEffect(board, effect, true) : board;
}

/**
 * @param {BoardState} board @param {BoardEffect} effect
 * @param {boolean} mine whether it is a step on this player's own undo list
 * @returns {BoardState}
 */
export function applyEffect(board, effect, mine) {
  if (effect.type === "hinted") return { ...board, hint: effect.hint, hints: board.hints + 1 };
  if (effect.type === "ticked") {
    const others = board.ticks.filter((slot) => slot !== effect.slot);
    return { ...board, ticks: effect.on ? [...others, effect.slot] : others };
  }
  if (effect.type !== "edited") return board; // an event type that a later release added

  const { cause, changes } = effect;
  const changed = new Map(changes);
  const touched = board.hint?.edits.some(([cell]) => changed.has(cell));
  const hintEnded = effect.ends_hint || cause === "apply_hint" || touched;
  const ticks = cause === "reset" ? [] : (effect.ticks ?? board.ticks);
  /** @type {Changes} */
  const step = changes.map(([cell, after]) => [cell, board.cells[cell], after]);
  if (ticks !== board.ticks) ticksOf.set(step, { before: board.ticks, after: ticks });
  return {
    ...board,
    ...(mine ? record(board, cause, step) : {}),
    cells: board.cells.map((content, cell) => changed.get(cell) ?? content),
    ticks,
    hint: hintEnded ? null : board.hint,
    hints: board.hints + Number(cause === "rewind"),
  };
}

/** @param {BoardState} board @param {string} cause @param {Changes} step */
function record({ undo, redo }, cause, step) {
  if (cause === "undo")
    return undo.length ? { undo: undo.slice(0, -1), redo: [...redo, step] } : {};
  if (cause === "redo")
    return redo.length ? { undo: [...undo, step], redo: redo.slice(0, -1) } : {};
  const kept = [...undo, step].slice(-UNDO_DEPTH);
  while (kept.flat().length > UNDO_CELLS) kept.shift();
  return { undo: kept, redo: [] };
}

/**
 * @param {Puzzle} puzzle @param {BoardState} board @param {number} seat @param {Move} move
 * @returns {BoardEffect | null}
 */
function effectOf(puzzle, board, seat, move) {
  if (move.type === "tick") return { type: "ticked", slot: move.slot, on: move.on };
  /** @type {Change[]} */
  const changes = [];
  let ticks = null;
  if (move.type === "undo" || move.type === "redo") {
    const step = board[move.type].at(-1) ?? [];
    ticks = revertedTicks(board.ticks, step);
    for (const [cell, before, after] of step) {
      if (after.every((part, i) => part === board.cells[cell][i])) changes.push([cell, before]);
    }
  } else {
    const wanted = wantedBy(puzzle, board, move);
    if (!wanted) return null;
    if ((move.type === "set" || move.type === "apply_hint") && move.clear_notes !== false) {
      clearPeersNotes(puzzle, board, wanted);
    }
    for (const [cell, [height, notes]] of wanted) {
      const [held, noted] = board.cells[cell];
      if (height !== held || notes !== noted) changes.push([cell, [height, notes, seat]]);
    }
  }
  // The server decides whether a hint stands. Until it answers, hide a deduction once any height is
  // erased or replaced, since the deduction may depend on it.
  const erases = changes.some(([cell, [height]]) => ![0, height].includes(board.cells[cell][0]));
  const ends_hint = erases && board.hint?.kind === "step";
  return { type: "edited", cause: move.type, changes, kept: [], ticks, ends_hint };
}

/** @param {number[]} ticks @param {Changes} step */
function revertedTicks(ticks, step) {
  const { before, after } = ticksOf.get(step) ?? {};
  if (!before || !after) return null;
  const kept = ticks.filter((slot) => before.includes(slot) || !after.includes(slot));
  return [...new Set([...kept, ...before.filter((slot) => !after.includes(slot))])];
}

/** @param {Puzzle} puzzle @param {BoardState} board @param {Move} move @returns {Wanted | null} */
function wantedBy(puzzle, { cells, hint }, move) {
  const free = puzzle.givens.flatMap((given, cell) => (given ? [] : [cell]));
  switch (move.type) {
    case "set":
      return free.includes(move.cell) ? new Map([[move.cell, [move.height, 0]]]) : null;
    case "note": {
      if (!free.includes(move.cell)) return null;
      const [held, notes] = cells[move.cell];
      const next = move.on ? notes | mark(move.height) : notes & ~mark(move.height);
      return new Map(held ? [] : [[move.cell, [0, next]]]);
    }
    case "fill_notes": {
      const heights = heightsOf(cells);
      const notes = heights.map(() => (1 << symbolsOf(puzzle).all.length) - 1);
      heights.forEach((height, cell) => {
        for (const peer of ruledOutBy(puzzle, heights, cell)) notes[peer] &= ~mark(height);
      });
      const bare = free.filter((cell) => !cells[cell][0] && !cells[cell][1]);
      return new Map(bare.map((cell) => [cell, [0, notes[cell]]]));
    }
    case "reset":
      return new Map(free.map((cell) => [cell, [0, 0]]));
    case "apply_hint":
      return hint && new Map(hint.edits.map(([cell, height, notes]) => [cell, [height, notes]]));
    default:
      return null;
  }
}

/** @param {Puzzle} puzzle @param {BoardState} board @param {Wanted} wanted */
function clearPeersNotes(puzzle, board, wanted) {
  const heights = heightsOf(board.cells);
  for (const [cell, [height]] of [...wanted]) {
    heights[cell] = height;
    for (const peer of ruledOutBy(puzzle, heights, cell)) {
      const [held, notes] = wanted.get(peer) ?? board.cells[peer];
      if (notes & mark(height)) wanted.set(peer, [held, notes & ~mark(height)]);
    }
  }
}

/** The cells that cannot hold what this one holds. Of two parks, it takes both.
 * @param {Puzzle} puzzle @param {number[]} heights @param {number} cell */
function ruledOutBy(puzzle, heights, cell) {
  const [shape, times] = [geometry(puzzle), symbolsOf(puzzle).times(heights[cell])];
  const full = shape
    .housesOf(cell)
    .filter(({ cells }) => cells.filter((each) => heights[each] === heights[cell]).length >= times);
  return shape.peers[cell].filter((peer) => full.some(({ cells }) => cells.includes(peer)));
}
