// Reading an argument a screen at a time: the controls, the words and the line seen side-on.
// Its owner draws the board. Link play/learn/walkthrough.css and play/board/skyline.css.

/** @import { Puzzle, Screen } from "../types.js" */
import { sideViewOf } from "../board/screens.js";
import { skyline } from "../board/skyline.js";
import { announce } from "../lib/announce.js";
import { el, icon, setAttributes, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { symbolsOf } from "../rules/symbols.js";

/** @typedef {{screen: Screen, title?: string, href?: string}} Page */

export class Stepper {
  /** @type {Page[]} */
  #pages = [];
  #index = 0;
  #park;
  #onPage;
  #count = el("span", { class: "count muted small" });
  #slider = el("input", { type: "range", min: 0, "aria-label": gettext("Step") });
  #back = this.#button(gettext("Previous step"), "m14 6-6 6 6 6", -1);
  #on = this.#button(gettext("Next step"), "m10 6 6 6-6 6", 1);
  #words = el("div", { class: "step-words", tabindex: -1 });

  /**
   * @param {Puzzle} puzzle
   * @param {(page: Page, index: number) => void} onPage draws the board for a page
   */
  constructor(puzzle, onPage) {
    this.#park = symbolsOf(puzzle).park;
    this.#onPage = onPage;
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    const controls = [this.#back, this.#slider, this.#count, this.#on];
    this.elements = [el("div", { class: "stepper" }, ...controls), this.#words];
  }

  /** @param {Page[]} pages */
  show(pages, index = 0) {
    this.#pages = pages;
    this.#slider.max = String(pages.length - 1);
    this.#slider.disabled = pages.length < 2;
    this.#words.removeAttribute("aria-live"); // Only the visitor's own steps are read out.
    this.#draw(index);
  }

  /** Takes the keyboard, and has the words read out. */
  focus() {
    const isAlone = this.#pages.length < 2;
    (isAlone ? this.#words : this.#on).focus({ preventScroll: true });
    if (!isAlone) this.announce();
  }

  announce() {
    announce(this.#pages[this.#index].screen.text);
  }

  /** @param {number} index */
  #go(index) {
    this.#words.setAttribute("aria-live", "polite");
    if (index in this.#pages) this.#draw(index);
  }

  /** @param {number} index */
  #draw(index) {
    this.#index = index;
    const [page, total] = [this.#pages[index], this.#pages.length];
    const { screen, title = "", href } = page;
    const heading = el("strong", {}, href ? el("a", { href }, title) : title);
    const line = sideViewOf(screen);
    this.#words.replaceChildren(heading, el("p", {}, screen.text));
    if (line) this.#words.prepend(skyline(line.heights, line.fromRight, this.#park));
    const count = gettext("{number} of {total}", { number: index + 1, total });
    setText(this.#count, count);
    this.#slider.value = String(index);
    setAttributes(this.#slider, { "aria-valuetext": count });
    setAttributes(this.#back, { "aria-disabled": String(index === 0) });
    setAttributes(this.#on, { "aria-disabled": String(index === total - 1) });
    this.#onPage(page, index);
  }

  /** @param {string} label @param {string} path @param {number} by */
  #button(label, path, by) {
    const attributes = { type: "button", class: "icon-button", "aria-label": label, title: label };
    const element = el("button", attributes, icon(path));
    element.addEventListener("click", () => this.#go(this.#index + by));
    return element;
  }
}

/** A screen that draws nothing. @param {string} text @returns {Screen} */
export function plainScreen(text) {
  const undrawn = { ghosts: [], candidates: [], struck: [], placed: [], failing: [] };
  return { text, cells: [], slots: [], technique: null, side_view: null, ...undrawn };
}
