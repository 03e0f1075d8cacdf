// A board as a value: what a move would do to it, and what an event does to it.
// It follows play/game/moves.py, so that a move can be drawn before the server answers.

/** @import { BoardEffect, BoardState, CellState, Changes, Content, Edited, Extras, Markup, Move, Puzzle, Sheet, Trial, Writing } from "../types.js" */
import { geometry } from "../rules/geometry.js";
import { symbolsOf } from "../rules/symbols.js";
import { difference, extended, MAX_TRIALS, patched, same, stateAt, takenBack } from "./trials.js";

export const COLOURS = 9;
const UNDO_DEPTH = 200;
const UNDO_CELLS = 2000;

/** @typedef {Map<number, CellState>} Wanted */

/** The ticks before and after an undoable move. The protocol's undo lists do not hold them.
 * @type {WeakMap<Changes, {before: number[], after: number[]}>} */
const ticksOf = new WeakMap();

/** The bit of a height in a cell's notes. @param {number} height */
export const mark = (height) => (1 << height) >> 1;

/** @param {Content[]} cells */
export const heightsOf = (cells) => cells.map(([height]) => height);

/** @param {number[]} heights @param {number[]} [notes] @returns {Content[]} */
export const cellsOf = (heights, notes = []) => heights.map((h, cell) => [h, notes[cell] ?? 0, 0]);

/** @param {Content[]} cells @returns {Sheet} */
export const newSheet = (cells) => ({ cells, markup: cells.map(() => [0, 0]), trials: {} });

/** @param {Content[]} cells @returns {BoardState} */
export function newBoard(cells) {
  return {
    stream: 0,
    seq: 0,
    ...newSheet(cells),
    ticks: [],
    hints: 0,
    hint: null,
    undo: [],
    redo: [],
    undo_extras: [],
    redo_extras: [],
    last: null,
  };
}

/**
 * The board after a move. One that only the server can decide (`hint`, `rewind`) changes nothing.
 * @param {Puzzle} puzzle @param {BoardState} board @param {number} seat @param {Move} move
 */
export function play(puzzle, board, seat, move) {
  const effect = effectOf(puzzle, board, seat, move);
  return effect ? applyEffect(board, { ...effect, seat }, true) : board;
}

/**
 * @param {BoardState} board @param {BoardEffect & {seat: number}} effect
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
  const sheet = written(board, effect.seat, effect);
  return {
    ...board,
    ...(mine ? record(board, cause, step, extrasOf(board, sheet, effect)) : {}),
    ...sheet,
    ticks,
    hint: hintEnded ? null : board.hint,
    hints: board.hints + Number(cause === "rewind"),
  };
}

/** @param {Sheet} sheet @param {number} seat @param {Writing} writing @returns {Sheet} */
export function written(sheet, seat, { changes, markup, trials = 0, tried = [] }) {
  const [contents, marked] = [new Map(changes), new Map(markup)];
  const { [seat]: own = [], ...others } = sheet.trials;
  return {
    cells: sheet.cells.map((content, cell) => contents.get(cell) ?? content),
    markup: sheet.markup.map((old, cell) => marked.get(cell) ?? old),
    trials: trials ? { ...others, [seat]: patched(own, trials, tried) } : others,
  };
}

/** @param {Sheet} before @param {Sheet} after @param {Writing & {seat: number}} writing
 * @returns {Extras | null} */
function extrasOf(before, after, { seat, markup = [], tried = [] }) {
  const [old = [], next = []] = [before.trials[seat], after.trials[seat]];
  if (!markup.length && !tried.length && old.length === next.length) return null;
  return {
    markup: markup.map(([cell, now]) => [cell, before.markup[cell], now]),
    opened: next.length - old.length,
    tried: difference(next, old),
  };
}

/** @param {BoardState} board @param {string} cause @param {Changes} step @param {Extras | null} extras */
function record(board, cause, step, extras) {
  if (cause === "undo" || cause === "redo") {
    if (!board[cause].length) return {};
    const other = cause === "undo" ? "redo" : "undo";
    return {
      [cause]: board[cause].slice(0, -1),
      [`${cause}_extras`]: board[`${cause}_extras`].slice(0, -1),
      [other]: [...board[other], step],
      [`${other}_extras`]: [...board[`${other}_extras`], extras],
    };
  }
  const undo = [...board.undo, step];
  const undo_extras = [...board.undo_extras, extras];
  const size = () =>
    [...undo, ...undo_extras.flatMap((one) => (one ? [one.markup, one.tried] : []))].flat().length;
  while (undo.length > UNDO_DEPTH || size() > UNDO_CELLS) {
    undo.shift();
    undo_extras.shift();
  }
  return { undo, undo_extras, redo: [], redo_extras: [] };
}

/**
 * @param {Puzzle} puzzle @param {BoardState} board @param {number} seat @param {Move} move
 * @returns {BoardEffect | null}
 */
function effectOf(puzzle, board, seat, move) {
  if (move.type === "tick") return { type: "ticked", slot: move.slot, on: move.on };
  const edit = editOf(puzzle, board, seat, move);
  if (!edit) return null;
  const { changes = [], markup = [], trials = 0, tried = [], ticks = null } = edit;
  // The server decides whether a hint stands. Until it answers, hide a deduction once any height is
  // erased or replaced, since the deduction may depend on it.
  const erases = changes.some(([cell, [height]]) => ![0, height].includes(board.cells[cell][0]));
  const ends_hint = erases && board.hint?.kind === "step";
  const cause = move.type;
  return { type: "edited", cause, changes, kept: [], ticks, ends_hint, markup, trials, tried };
}

/**
 * @param {Puzzle} puzzle @param {BoardState} board @param {number} seat @param {Move} move
 * @returns {Partial<Edited> | null}
 */
function editOf(puzzle, board, seat, move) {
  const own = board.trials[seat] ?? [];
  if (move.type === "undo" || move.type === "redo") return reverted(board, move.type, own.length);
  if (move.type === "try") return own.length < MAX_TRIALS ? { trials: own.length + 1 } : null;
  if (move.type === "keep" || move.type === "discard") {
    const [outer, ended, trials] = [own.slice(0, -1), own.at(-1), own.length - 1];
    if (!ended) return {};
    if (move.type === "keep") return { trials, tried: difference(own, extended(outer, ended)) };
    const back = (/** @type {number} */ cell) => takenBack(stateAt(board, cell), ...ended[cell]);
    return { ...writing(board, each(Object.keys(ended).map(Number), back)), trials };
  }
  const wanted = wantedBy(puzzle, board, seat, move);
  if (!wanted) return null;
  if ((move.type === "set" || move.type === "apply_hint") && move.clear_notes !== false) {
    clearPeersMarks(puzzle, board, seat, wanted);
  }
  const edit = writing(board, wanted);
  if (!own.length || move.type === "reset") return edit;
  const after = written(board, seat, edit);
  /** @type {Trial} */
  const changes = {};
  for (const cell of wanted.keys()) changes[cell] = [stateAt(board, cell), stateAt(after, cell)];
  return { ...edit, trials: own.length, tried: difference(own, extended(own, changes)) };
}

/** Writes what differs. @param {Sheet} sheet @param {Wanted} wanted */
function writing({ cells, markup }, wanted) {
  /** @type {Pick<Edited, "changes" | "markup">} */
  const edit = { changes: [], markup: [] };
  for (const [cell, [height, notes, by, ...marked]] of wanted) {
    if (!same([height, notes], cells[cell])) edit.changes.push([cell, [height, notes, by]]);
    if (!same(marked, markup[cell])) edit.markup.push([cell, marked]);
  }
  return edit;
}

/** @param {BoardState} board @param {"undo" | "redo"} list @param {number} trials
 * @returns {Partial<Edited>} */
function reverted(board, list, trials) {
  const step = board[list].at(-1) ?? [];
  const { markup = [], opened = 0, tried = [] } = board[`${list}_extras`].at(-1) ?? {};
  const kept = [
    ...step.filter(([cell, , after]) => !same(after, board.cells[cell])),
    ...markup.filter(([cell, , after]) => !same(after, board.markup[cell])),
  ].map(([cell]) => cell);
  /** @template {Content | Markup} Part @param {[number, Part, Part][]} changes
   * @returns {[number, Part][]} */
  const back = (changes) =>
    changes.flatMap(([cell, before]) => (kept.includes(cell) ? [] : [[cell, before]]));
  const ticks = revertedTicks(board.ticks, step);
  return { changes: back(step), markup: back(markup), ticks, trials: trials - opened, tried };
}

/** @param {number[]} ticks @param {Changes} step */
function revertedTicks(ticks, step) {
  const { before, after } = ticksOf.get(step) ?? {};
  if (!before || !after) return null;
  const kept = ticks.filter((slot) => before.includes(slot) || !after.includes(slot));
  return [...new Set([...kept, ...before.filter((slot) => !after.includes(slot))])];
}

/** @param {number[]} cells @param {(cell: number) => CellState} want @returns {Wanted} */
const each = (cells, want) => new Map(cells.map((cell) => [cell, want(cell)]));

/** @param {Puzzle} puzzle @param {BoardState} board @param {number} seat @param {Move} move
 * @returns {Wanted | null} */
function wantedBy(puzzle, { cells, markup, hint }, seat, move) {
  const all = [...cells.keys()];
  const named = "cell" in move ? [move.cell] : "cells" in move && move.cells.split(",").map(Number);
  const chosen = named ? all.filter((cell) => named.includes(cell)) : all;
  const free = chosen.filter((cell) => !puzzle.givens[cell]);
  /** A height takes the place of the corner marks, as it does of the notes.
   * @param {number} cell @param {number} height @param {number} notes @returns {CellState} */
  const holding = (cell, height, notes, corners = height ? 0 : markup[cell][0]) => [
    height,
    notes,
    seat,
    corners,
    markup[cell][1],
  ];
  if ("cell" in move && !free.length) return null;
  switch (move.type) {
    case "set":
      return each(free, (cell) => holding(cell, move.height, 0, 0));
    case "note":
    case "mark": {
      const switched = (/** @type {number} */ marks) =>
        move.on ? marks | mark(move.height) : marks & ~mark(move.height);
      const blanks = free.filter((cell) => !cells[cell][0]);
      return move.type === "mark" && move.corner
        ? each(blanks, (cell) => holding(cell, 0, cells[cell][1], switched(markup[cell][0])))
        : each(blanks, (cell) => holding(cell, 0, switched(cells[cell][1])));
    }
    case "colour":
      return each(chosen, (cell) => [...cells[cell], markup[cell][0], move.colour]);
    case "erase":
      return each(free, (cell) =>
        move.only_corners ? [...cells[cell], 0, markup[cell][1]] : holding(cell, 0, 0, 0),
      );
    case "fill_notes": {
      const heights = heightsOf(cells);
      const notes = heights.map(() => (1 << symbolsOf(puzzle).all.length) - 1);
      heights.forEach((height, cell) => {
        for (const peer of ruledOutBy(puzzle, heights, cell)) notes[peer] &= ~mark(height);
      });
      const bare = free.filter((cell) => !cells[cell][0] && !cells[cell][1]);
      return each(bare, (cell) => holding(cell, 0, notes[cell]));
    }
    case "reset":
      return each(all, (cell) => [puzzle.givens[cell], 0, seat, 0, 0]);
    case "apply_hint":
      return hint && new Map(hint.edits.map((edit) => [edit[0], holding(...edit)]));
    default:
      return null;
  }
}

/** @param {Puzzle} puzzle @param {BoardState} board @param {number} seat @param {Wanted} wanted */
function clearPeersMarks(puzzle, board, seat, wanted) {
  const heights = heightsOf(board.cells);
  for (const [cell, [height]] of [...wanted]) {
    heights[cell] = height;
    const bit = mark(height);
    for (const peer of ruledOutBy(puzzle, heights, cell)) {
      const [held, notes, , corners, colour] = wanted.get(peer) ?? stateAt(board, peer);
      if ((notes | corners) & bit)
        wanted.set(peer, [held, notes & ~bit, seat, corners & ~bit, colour]);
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
