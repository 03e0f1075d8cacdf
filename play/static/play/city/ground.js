// What the city stands on: its lots, with the boxes, regions and diagonals painted on them.

/** @import { Puzzle } from "../types.js" */
/** @import { Camera } from "./camera.js" */
import { setAttributes, svgEl } from "../lib/dom.js";
import { geometry, range } from "../rules/geometry.js";
import { KERB } from "./camera.js";

const DEPTH = 0.2; // of the slab
// None is the amber of a building that is seen, or the red of a fault.
const DISTRICT_HUES = [178, 318, 222, 268, 140, 300, 200, 255, 165];
const [ON_DIAGONAL, OFF_DIAGONAL] = [318, 232];

export class Ground {
  #size;
  #sides = svgEl("path", { class: "slab-side" });
  #top;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const { size } = puzzle;
    const shape = geometry(puzzle);
    const ofKind = (/** @type {string[]} */ ...kinds) =>
      shape.houses.filter(({ kind }) => kinds.includes(kind)).map(({ cells }) => cells);
    const districts = ofKind("box", "region");
    this.#size = size;
    const diagonals = ofKind("diagonal");
    /** By cell, where houses besides the lines need telling apart. Its building takes it too. */
    this.hues = range(size * size).map((cell) => {
      const holdsIt = (/** @type {number[]} */ cells) => cells.includes(cell);
      if (districts.length) return DISTRICT_HUES[districts.findIndex(holdsIt)];
      if (diagonals.length) return diagonals.some(holdsIt) ? ON_DIAGONAL : OFF_DIAGONAL;
      return null;
    });
    this.lots = this.hues.map((hue, cell) => {
      const { row, column } = shape.place(cell);
      const square = { x: column + 0.05, y: row + 0.05, width: 0.9, height: 0.9, rx: 0.08 };
      const lot = svgEl("rect", { class: "lot", "data-lot": cell, ...square });
      if (hue) lot.style.setProperty("--hue", String(hue));
      return lot;
    });
    const borders = districts.map((cells) => {
      const edges = cells.flatMap((cell) => {
        const { row, column } = shape.place(cell);
        const open = (/** @type {number} */ step) => !cells.includes(cell + step);
        return [
          open(-size) && `M${column} ${row}h1`,
          open(size) && `M${column} ${row + 1}h1`,
          (column === 0 || open(-1)) && `M${column} ${row}v1`,
          (column === size - 1 || open(1)) && `M${column + 1} ${row}v1`,
        ];
      });
      return svgEl("path", { class: "border", d: edges.filter(Boolean).join("") });
    });
    const avenues = diagonals.map((cells) => {
      const d = cells.includes(0) ? `M0 0L${size} ${size}` : `M${size} 0L0 ${size}`;
      return svgEl("path", { class: "avenue", d });
    });
    const width = size + 2 * KERB;
    const slab = svgEl("rect", { class: "slab", x: -KERB, y: -KERB, width, height: width });
    this.#top = svgEl("g", {}, slab, ...this.lots, ...borders, ...avenues);
    this.element = svgEl("g", {}, this.#sides, this.#top);
  }

  /** @param {Camera} camera */
  place(camera) {
    const half = this.#size / 2;
    const [x, y] = [camera.toward.x, camera.toward.y].map((way) =>
      way < 0 ? -half - KERB : half + KERB,
    );
    const near = [
      [-x, y],
      [x, y],
      [x, -y],
    ];
    const upper = near.map(([x, y]) => camera.project(x, y));
    const lower = near.map(([x, y]) => camera.project(x, y, -DEPTH)).reverse();
    setAttributes(this.#sides, { d: `M${[...upper, ...lower].join("L")}z` });
    setAttributes(this.#top, { transform: camera.plane([-half, -half], [1, 0], [0, 1]) });
  }
}
