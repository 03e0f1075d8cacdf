// The city as a picture: what stands where, what is lit, and the motion between poses.

/** @import { Puzzle } from "../types.js" */
/** @import { Building } from "./buildings.js" */
/** @import { Pose } from "./camera.js" */
import { setAttributes, svgEl } from "../lib/dom.js";
import { geometry } from "../rules/geometry.js";
import { marks, visible } from "../rules/rules.js";
import { symbolsOf } from "../rules/symbols.js";
import { duskGradient, tower, tree } from "./buildings.js";
import { between, Camera, CLUE_GAP, LIFT, mix } from "./camera.js";
import { Ground } from "./ground.js";

const GROWING = 650; // milliseconds for one building
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** How far a motion has come, from 0 to 1. @param {number} start @param {number} duration */
const progress = (start, duration) =>
  calm.matches || !duration ? 1 : Math.max(0, Math.min(1, (performance.now() - start) / duration));
const smooth = (/** @type {number} */ part) => part * part * (3 - 2 * part);
const springy = (/** @type {number} */ part) => 1 + (part - 1) ** 2 * (2.2 * part - 1);

/**
 * @typedef {object} View
 * @property {number[]} grid with 0 for an empty lot
 * @property {number | null} [selected] a cell
 * @property {boolean} [marking] whether to show faults and satisfied clues
 */

export class Scene {
  #puzzle;
  #shape;
  #ground;
  #clues;
  #standing = svgEl("g", {});
  /** By cell. @type {((Building & {symbol: number, since: number}) | null)[]} */
  #buildings = [];
  /** @type {number | null} */
  #slot = null;
  #flight;
  #frame = 0;

  /** @param {Puzzle} puzzle @param {Pose} pose */
  constructor(puzzle, pose) {
    this.#puzzle = puzzle;
    this.#shape = geometry(puzzle);
    this.#ground = new Ground(puzzle);
    this.#flight = { from: pose, to: pose, start: 0, duration: 0 };
    this.#clues = puzzle.clues.flatMap((clue, slot) => {
      const face = [
        svgEl("circle", { class: "reach", r: 50 }),
        svgEl("circle", { r: 27 + puzzle.size }),
        svgEl("text", {}, String(clue)),
      ];
      const element = svgEl("g", { class: "city-clue", "data-slot": slot }, ...face);
      return clue ? [{ slot, element }] : [];
    });
    /** A floor's height, in lots. */
    this.storey = 0.36 + 0.7 / puzzle.size;
    this.element = svgEl("svg", {}, duskGradient(), this.#ground.element, this.#standing);
    this.element.style.setProperty("--size", String(puzzle.size));
  }

  get pose() {
    const { from, to, start, duration } = this.#flight;
    return between(from, to, smooth(progress(start, duration)));
  }

  /** @param {Pose} to @param {number} duration in milliseconds */
  fly(to, duration) {
    this.#flight = { from: this.pose, to, start: performance.now(), duration };
    this.#paint();
  }

  /** Has every building grow again, the lowest first. @param {number} duration */
  rebuild(duration) {
    const { all } = symbolsOf(this.#puzzle);
    for (const [cell, building] of this.#buildings.entries()) {
      const turn = ((building?.symbol ?? 0) + cell / this.#buildings.length) / (all.length + 1);
      if (building) building.since = performance.now() + turn * (duration - GROWING);
    }
  }

  /** @param {View} view @param {number | null} slot the clue that is looked along */
  draw({ grid, selected = null, marking = false }, slot) {
    const { park, tallest } = symbolsOf(this.#puzzle);
    const marked = marks(this.#puzzle, marking ? grid : []);
    const line = slot === null ? [] : this.#shape.sightlines[slot];
    const lit = visible(
      line.map((cell) => grid[cell]),
      park,
    );
    this.#slot = slot;
    this.#buildings = grid.map((symbol, cell) => {
      const old = this.#buildings[cell];
      if (!symbol || old?.symbol === symbol) return symbol ? old : null;
      // Where houses give them no colour, towers run from blue to orchid as they get taller.
      const hue = this.#ground.hues[cell] ?? mix(212, 284, (symbol - 1) / (tallest - 1));
      const made =
        symbol === park ? tree(cell, this.storey) : tower(cell, symbol, hue, this.storey);
      return { ...made, symbol, since: performance.now() };
    });
    this.#ground.lots.forEach((lot, cell) => {
      const depth = line.indexOf(cell);
      const chosen = { "data-selected": cell === selected };
      setAttributes(lot, { ...chosen, "data-look": depth >= 0 && "along" });
      const building = this.#buildings[cell];
      if (!building) return;
      const sight = lit[depth] ? "seen" : "hidden";
      setAttributes(building.element, {
        ...chosen,
        "data-look": slot !== null && (depth < 0 ? "aside" : sight),
        "data-repeated": marked.repeated.has(cell),
      });
    });
    for (const clue of this.#clues) {
      setAttributes(clue.element, {
        "data-look": slot !== null && (clue.slot === slot ? "from" : "aside"),
        "data-met": marked.met.has(clue.slot),
        "data-missed": marked.missed.has(clue.slot),
      });
    }
    this.#paint();
  }

  /** The middle of a cell. @param {number} cell */
  #middle(cell) {
    const { row, column } = this.#shape.place(cell);
    return [column, row].map((index) => index - (this.#puzzle.size - 1) / 2);
  }

  /** Where a clue stands, so many lots beyond the grid's edge.
   * @param {number} slot @param {number} gap */
  #outside(slot, gap) {
    const [first, second] = this.#shape.sightlines[slot].map((cell) => this.#middle(cell));
    return first.map((at, axis) => at + (at - second[axis]) * (0.5 + gap));
  }

  #paint() {
    const { size } = this.#puzzle;
    const camera = new Camera(this.pose);
    const { toward, pose } = camera;
    const skyline = symbolsOf(this.#puzzle).tallest * this.storey;
    let moving = progress(this.#flight.start, this.#flight.duration) < 1;
    this.element.setAttribute("viewBox", camera.frame(size, skyline));
    this.#ground.place(camera);

    // A building is in the way if it is on the viewer's side of the line that is looked along.
    const eye = this.#slot === null ? null : this.#outside(this.#slot, 0);
    const alongColumn = (this.#slot ?? 0) < 2 * size;
    const inTheWay = (/** @type {number} */ x, /** @type {number} */ y) =>
      eye !== null && (alongColumn ? (x - eye[0]) * toward.x : (y - eye[1]) * toward.y) > 0.1;

    const things = this.#buildings.flatMap((building, cell) => {
      if (!building) return [];
      const [[x, y], grown] = [this.#middle(cell), progress(building.since, GROWING)];
      moving ||= grown < 1;
      building.place(camera, x, y, springy(grown));
      setAttributes(building.element, {
        "data-in-the-way": inTheWay(x, y),
        "data-dark": grown < 1,
      });
      return [{ element: building.element, x, y }];
    });
    for (const { slot, element } of this.#clues) {
      const [x, y] = this.#outside(slot, mix(0.375, CLUE_GAP, pose.risen));
      // A clue behind the city floats over the roofs, or from low down is not drawn at all.
      const [edgeX, edgeY] = this.#outside(slot, 0);
      const away = ((edgeX - x) * toward.x + (edgeY - y) * toward.y) / CLUE_GAP;
      const z = Math.max(0, away) * camera.steep * skyline * LIFT - 0.5 * pose.street;
      setAttributes(element, {
        transform: `translate(${camera.project(x, y, z)})`,
        "data-behind": away > 0.3 && !camera.steep && slot !== this.#slot,
      });
      things.push({ element, x, y });
    }

    // Far things are drawn first. On a grid, their order changes only at each quarter turn.
    const [east, south] = [toward.x < 0 ? -1 : 1, toward.y < 0 ? -1 : 1];
    const nearness = (/** @type {{x: number, y: number}} */ { x, y }) => x * east + y * south;
    const order = things.sort((a, b) => nearness(a) - nearness(b)).map(({ element }) => element);
    const drawn = this.#standing.children;
    if (drawn.length !== order.length || order.some((element, at) => drawn[at] !== element))
      this.#standing.replaceChildren(...order);

    setAttributes(this.element, { "data-moving": moving, "data-street": pose.street > 0.5 });
    cancelAnimationFrame(this.#frame);
    if (moving) this.#frame = requestAnimationFrame(() => this.#paint());
  }
}
