// The picture behind the scrubber: cells filled over time, with stalls and mistakes marked.

/** @import { Axis } from "./axis.js" */
/** @import { Playback } from "./playback.js" */
import { byId, setAttributes } from "../lib/dom.js";

const [WIDTH, HEIGHT, HEADROOM] = [1000, 100, 8];

export class Chart {
  #axis;
  #bands = draw(byId("chart"), "g");
  #lines = draw(byId("chart"), "g");

  /** @param {Axis} axis */
  constructor(axis) {
    this.#axis = axis;
  }

  /** @param {Playback} playback @param {"own" | "rival"} kind */
  plot(playback, kind) {
    const blanks = playback.givens.filter((given) => !given).length || 1;
    const rises = playback
      .trace(({ filled }) => HEIGHT - ((HEIGHT - HEADROOM) * filled) / blanks)
      .map(([time, y]) => `H${this.#x(time)}V${y}`);
    const line = `M0 ${HEIGHT}${rises.join("")}H${WIDTH}`;
    if (kind === "own") draw(this.#lines, "path", { class: "area", d: `${line}V${HEIGHT}z` });
    draw(this.#lines, "path", { class: kind, d: line });
  }

  /** A stall stands at full height, and a mistake hangs from the top.
   * @param {"stall" | "mistake"} kind @param {number} start @param {number} end */
  band(kind, start, end) {
    const [x, height] = [this.#x(start), kind === "stall" ? HEIGHT : 14];
    const width = Math.max(3, this.#x(end) - x - 2);
    draw(this.#bands, "rect", { class: kind, x, width, height });
  }

  /** @param {number} time */
  guess(time) {
    draw(this.#lines, "path", { class: "guess", d: `M${this.#x(time)} ${HEIGHT - 12}h0` });
  }

  /** @param {number} time */
  #x(time) {
    return (WIDTH * this.#axis.positionOf(time)) / (this.#axis.length || 1);
  }
}

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} [attributes] */
function draw(parent, tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  return parent.appendChild(element);
}
