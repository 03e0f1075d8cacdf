// A board that steps through some reasoning, a frame at a time. play/learn/scenes.py makes the
// frames. Link play/board/board.css and play/learn/walkthrough.css.

/** @import { Spotlight } from "../board/board.js" */
/** @import { Puzzle } from "../types.js" */
import { Board } from "../board/board.js";
import { el, icon, setAttributes, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { cellsOf, mark } from "../state/board.js";

/**
 * @typedef {object} Frame
 * @property {string} title
 * @property {string} text
 * @property {number[]} heights
 * @property {number[]} notes
 * @property {string} [technique]
 * @property {number[]} [cells]
 * @property {number[]} [slots]
 * @property {number[]} [targets]
 * @property {[cell: number, height: number][]} [struck]
 * @property {number[]} [tried]
 * @property {number[]} [wrong]
 * @property {number} [height]
 */

export class Walkthrough {
  /** @type {Frame[]} */
  #frames = [];
  #index = 0;
  #board;
  #linked;
  #title = el("strong");
  #text = el("p");
  #count = el("span", { class: "count muted small" });
  #slider = el("input", { type: "range", min: 0, "aria-label": gettext("Step") });
  #back = this.#stepper(gettext("Previous step"), "m14 6-6 6 6 6", -1);
  #on = this.#stepper(gettext("Next step"), "m10 6 6 6-6 6", 1);
  #words = el("div", { class: "words" }, this.#title, this.#text);

  /**
   * @param {Element} container @param {Puzzle} puzzle
   * @param {{label: string, linked?: boolean}} options `linked` links each step to its lesson
   */
  constructor(container, puzzle, { label, linked = false }) {
    const picture = el("div", { class: "picture" });
    const steps = el("div", { class: "steps" }, this.#back, this.#slider, this.#count, this.#on);
    this.#board = new Board(picture, puzzle, { label });
    this.#linked = linked;
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    const attributes = { class: "walkthrough", role: "group", "aria-label": label };
    container.replaceChildren(el("div", attributes, picture, steps, this.#words));
  }

  /** @param {Frame[]} frames */
  show(frames, index = 0) {
    this.#frames = frames;
    this.#slider.max = String(frames.length - 1);
    this.#slider.disabled = frames.length < 2;
    this.#words.removeAttribute("aria-live"); // Only the visitor's own steps are read out.
    this.#draw(index);
  }

  /** @param {number} index */
  #go(index) {
    this.#words.setAttribute("aria-live", "polite");
    if (index in this.#frames) this.#draw(index);
  }

  /** @param {number} index */
  #draw(index) {
    this.#index = index;
    const [frame, total] = [this.#frames[index], this.#frames.length];
    const { height, technique, title } = frame;
    const contents = cellsOf(frame.heights, frame.notes);
    this.#board.draw({ cells: contents, marking: false, height, spotlight: spotlightOf(frame) });
    annotate(this.#board, frame);
    const link = this.#linked && technique && el("a", { href: `/learn/${technique}/` }, title);
    this.#title.replaceChildren(link || title);
    setText(this.#text, frame.text);
    const count = gettext("{number} of {total}", { number: index + 1, total });
    setText(this.#count, count);
    this.#slider.value = String(index);
    setAttributes(this.#slider, { "aria-valuetext": count });
    setAttributes(this.#back, { "aria-disabled": String(index === 0) });
    setAttributes(this.#on, { "aria-disabled": String(index === total - 1) });
  }

  /** @param {string} label @param {string} path @param {number} by */
  #stepper(label, path, by) {
    const attributes = { type: "button", class: "icon-button", "aria-label": label, title: label };
    const element = el("button", attributes, icon(path));
    element.addEventListener("click", () => this.#go(this.#index + by));
    return element;
  }
}

/** @param {Frame} frame @returns {Spotlight} */
export function spotlightOf({ cells, slots, targets, struck = [] }) {
  /** @type {Record<number, number>} */
  const marks = {};
  for (const [cell, height] of struck) marks[cell] |= mark(height);
  return { cells, slots, targets, struck: marks };
}

/**
 * Marks what a game's board never shows. Call it after each `draw`.
 * @param {Board} board @param {Pick<Frame, "tried" | "wrong">} marks
 */
export function annotate(board, { tried = [], wrong = [] }) {
  board.cells.forEach((element, cell) => {
    const [isTried, isWrong] = [tried.includes(cell), wrong.includes(cell)];
    setAttributes(element, {
      "data-tried": isTried,
      "data-wrong": isWrong,
      "aria-description": isWrong ? gettext("wrong") : isTried && gettext("supposed"),
    });
  });
}
