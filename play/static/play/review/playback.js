// One board's moves, which can be wound to any time. It has no DOM.

/** @import { Change, Content, Hint } from "../types.js" */
import { cellsOf } from "../state/board.js";

/**
 * @typedef {object} Played
 * @property {number} time
 * @property {number} seat
 * @property {string} cause
 * @property {Change[]} [changes]
 * @property {Hint} [hint]
 */

export class Playback {
  /** How many moves have been played. */
  played = 0;
  /** What each played move wrote over. @type {Change[][]} */
  #undone = [];

  /** @param {number[]} givens @param {Played[]} moves */
  constructor(givens, moves) {
    this.givens = givens;
    this.moves = moves;
    this.cells = cellsOf(givens);
  }

  /** @returns {Played | undefined} */
  get last() {
    return this.moves[this.played - 1];
  }

  /** The heights that players have entered. */
  get filled() {
    return this.cells.filter(([height], cell) => height && !this.givens[cell]).length;
  }

  /** @param {number} time @returns whether the board changed */
  seek(time) {
    const before = this.played;
    while (this.played < this.moves.length && this.moves[this.played].time <= time) {
      const { changes = [] } = this.moves[this.played++];
      this.#undone.push(changes.map(([cell]) => [cell, this.cells[cell]]));
      this.#write(changes);
    }
    while (this.last && this.last.time > time) {
      this.played--;
      this.#write(this.#undone.pop() ?? []);
    }
    return this.played !== before;
  }

  /**
   * A measure of the board over the whole game, at each time when it changes.
   * @param {(playback: Playback) => number} measure @returns {[time: number, value: number][]}
   */
  trace(measure) {
    const playback = new Playback(this.givens, this.moves);
    /** @type {[number, number][]} */
    const points = [[0, measure(playback)]];
    for (const { time } of this.moves) {
      playback.seek(time);
      const value = measure(playback);
      if (value !== points.at(-1)?.[1]) points.push([time, value]);
    }
    return points;
  }

  /** @param {Change[]} changes */
  #write(changes) {
    for (const [cell, content] of changes) this.cells[cell] = content;
  }
}

/** @param {Content[]} cells @param {number[]} solution */
export function wrongCells(cells, solution) {
  return cells.flatMap(([height], cell) => (height && height !== solution[cell] ? [cell] : []));
}
