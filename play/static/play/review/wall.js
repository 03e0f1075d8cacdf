// A race's boards, side by side.

/** @import { Puzzle } from "../types.js" */
/** @import { Played } from "./playback.js" */
import { Board } from "../board/board.js";
import { setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { Playback } from "./playback.js";

export class Tile {
  #element;
  #board;
  #count;

  /** @param {HTMLElement} element @param {Puzzle} puzzle @param {Played[]} moves */
  constructor(element, puzzle, moves) {
    this.#element = element;
    this.playback = new Playback(puzzle.givens, moves);
    this.#board = new Board(/** @type {Element} */ (element.querySelector(".picture")), puzzle);
    this.#count = /** @type {Element} */ (element.querySelector(".filled"));
    this.#draw();
  }

  /** @param {number} time */
  show(time) {
    if (this.playback.seek(time)) this.#draw();
    this.#element.toggleAttribute("data-done", time >= Number(this.#element.dataset.end));
  }

  #draw() {
    const { sheet, filled, givens } = this.playback;
    this.#board.draw(sheet);
    const total = givens.filter((given) => !given).length;
    setText(this.#count, gettext("{number} of {total}", { number: filled, total }));
  }
}
