// One board's moves, which can be wound to any time. It has no DOM.

/** @import { Content, Hint, Sheet, Writing } from "../types.js" */
import { cellsOf, newSheet, written } from "../state/board.js";

/**
 * @typedef {Writing & {time: number, seat: number, cause: string, hint?: Hint}} Played
 */

export class Playback {
  /** How many moves have been played. */
  played = 0;
  /** The board before the first move, and after each that was played. @type {Sheet[]} */
  #sheets;

  /** @param {number[]} givens @param {Played[]} moves */
  constructor(givens, moves) {
    this.givens = givens;
    this.moves = moves;
    this.#sheets = [newSheet(cellsOf(givens))];
  }

  get sheet() {
    return this.#sheets[this.played];
  }

  get cells() {
    return this.sheet.cells;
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
      const [sheet, move] = [this.sheet, this.moves[this.played++]];
      this.#sheets[this.played] ??= move.hint ? sheet : written(sheet, move.seat, move);
    }
    while (this.last && this.last.time > time) this.played--;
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
}

/** @param {Content[]} cells @param {number[]} solution */
export function wrongCells(cells, solution) {
  return cells.flatMap(([height], cell) => (height && height !== solution[cell] ? [cell] : []));
}
