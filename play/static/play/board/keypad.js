// The keys under a board: a height or a colour each, and the tools.

/** @import { Puzzle } from "../types.js" */
import { el, icon, onTap, setAttributes, setProperties, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { range } from "../rules/geometry.js";
import { symbolsOf } from "../rules/symbols.js";
import { COLOURS } from "../state/board.js";
import { colourName } from "./describe.js";
import { drawn } from "./park.js";

export class Keypad {
  #puzzle;

  /** @param {Element} container @param {Puzzle} puzzle @param {(height: number) => void} press */
  constructor(container, puzzle, press) {
    const symbols = symbolsOf(puzzle);
    this.#puzzle = puzzle;
    this.keys = symbols.all.map((symbol) => {
      const isPark = symbol === symbols.park;
      const parts = [el("span", { class: "digit" }, drawn(symbols, symbol)), " ", el("small")];
      const title = isPark && gettext("Park (X)");
      const key = el("button", { type: "button", "data-key": symbol, title }, ...parts);
      setProperties(key, { height: isPark ? 0 : symbol });
      keepFocus(key);
      onTap(key, () => press(symbol));
      return key;
    });
    const attributes = { class: "keypad", role: "group", "aria-label": gettext("Heights") };
    this.element = el("div", attributes, ...this.keys);
    setProperties(this.element, { size: puzzle.size });
    container.append(this.element);
  }

  /**
   * @param {number[]} heights on the board
   * @param {{noting: boolean, picked: number | null, heightFirst: boolean}} mode
   */
  draw(heights, { noting, picked, heightFirst }) {
    this.element.classList.toggle("noting", noting);
    const { park, times } = symbolsOf(this.#puzzle);
    this.keys.forEach((key, index) => {
      const height = index + 1;
      const left = Math.max(
        0,
        this.#puzzle.size * times(height) - heights.filter((h) => h === height).length,
      );
      setText(key.children[1], left ? String(left) : "✓");
      setAttributes(key, {
        "data-left": left,
        "aria-pressed": heightFirst && String(height === picked),
        "aria-label": ngettext("{height}, {count} to place", "{height}, {count} to place", left, {
          height: height === park ? gettext("Park") : height,
        }),
      });
    });
  }
}

/** The keys that take the heights' place while the player colours. */
export class Palette {
  /** @param {Element} container @param {(colour: number) => void} press */
  constructor(container, press) {
    this.keys = range(COLOURS).map((index) => {
      const colour = index + 1;
      const label = `${colour}, ${colourName(colour)}`;
      const attributes = {
        type: "button",
        "data-paint": colour,
        "aria-label": label,
        title: label,
      };
      const key = el("button", attributes, String(colour));
      keepFocus(key);
      onTap(key, () => press(colour));
      return key;
    });
    const attributes = { class: "keypad", role: "group", "aria-label": gettext("Colours") };
    this.element = el("div", attributes, ...this.keys);
    setProperties(this.element, { size: COLOURS });
    container.append(this.element);
  }

  /** @param {{picked: number | null, heightFirst: boolean}} mode */
  draw({ picked, heightFirst }) {
    this.keys.forEach((key, index) => {
      setAttributes(key, { "aria-pressed": heightFirst && String(index + 1 === picked) });
    });
  }
}

/**
 * @param {string} label @param {string} path its icon @param {string} shortcut
 * @param {() => void} action
 */
export function tool(label, path, shortcut, action) {
  const attributes = { type: "button", class: "tool", title: `${label} (${shortcut})` };
  const element = el("button", attributes, icon(path), el("span", {}, label));
  keepFocus(element);
  onTap(element, () => element.getAttribute("aria-disabled") !== "true" && action());
  return element;
}

/** A click leaves the focus on the grid, so that the arrows carry on from there.
 * @param {HTMLElement} element */
function keepFocus(element) {
  element.addEventListener("mousedown", (event) => event.preventDefault());
}
