// Where things are on a grid, numbered and named as in puzzles/engine/geometry.py.

/** @import { NamedHouse, RulesDescription } from "../types.js" */
import { gettext } from "../lib/i18n.js";

export const SIDES = ["top", "bottom", "left", "right"];

/** 0, 1, … `length` - 1. @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

export class Geometry {
  /** @param {number} size @param {NamedHouse[]} [others] the houses besides rows and columns */
  constructor(size, others = []) {
    const cells = range(size * size);
    const rows = range(size).map((row) => ({
      kind: "row",
      name: gettext("row {n}", { n: row + 1 }),
      cells: cells.slice(row * size, (row + 1) * size),
    }));
    const columns = range(size).map((column) => ({
      kind: "column",
      name: gettext("column {n}", { n: column + 1 }),
      cells: cells.filter((cell) => cell % size === column),
    }));

    this.size = size;
    this.houses = [...rows, ...columns, ...others];
    /** By cell: the others that share a house with it. */
    this.peers = cells.map((cell) => {
      const own = this.housesOf(cell);
      return cells.filter((peer) => peer !== cell && own.some((h) => h.cells.includes(peer)));
    });
    /** By slot: its line's cells, nearest first. */
    this.sightlines = [columns, rows].flatMap((lines) => [
      ...lines.map((line) => line.cells),
      ...lines.map((line) => [...line.cells].reverse()),
    ]);
  }

  /** @param {number} cell */
  housesOf(cell) {
    return this.houses.filter((house) => house.cells.includes(cell));
  }

  /** Counted from 0. @param {number} cell */
  place(cell) {
    return { row: Math.floor(cell / this.size), column: cell % this.size };
  }

  /** The slots that look at a cell: top, bottom, left, right. @param {number} cell */
  slotsOf(cell) {
    const { row, column } = this.place(cell);
    return [column, this.size + column, 2 * this.size + row, 3 * this.size + row];
  }

  /** The slot at the other end of the same line. @param {number} slot */
  facing(slot) {
    return (Math.floor(slot / this.size) ^ 1) * this.size + (slot % this.size);
  }

  /** @param {number} cell */
  cellName(cell) {
    const { row, column } = this.place(cell);
    return gettext("row {row}, column {column}", { row: row + 1, column: column + 1 });
  }

  /** @param {number} slot */
  clueName(slot) {
    const values = { n: (slot % this.size) + 1 };
    return [
      gettext("the top clue of column {n}", values),
      gettext("the bottom clue of column {n}", values),
      gettext("the left clue of row {n}", values),
      gettext("the right clue of row {n}", values),
    ][Math.floor(slot / this.size)];
  }
}

/** @type {Map<number, Geometry>} */
const plain = new Map();
/** @type {WeakMap<RulesDescription, Geometry>} */
const described = new WeakMap();

/** @param {{size: number, rules?: RulesDescription}} shape a puzzle, or only its shape */
export function geometry({ size, rules }) {
  const found =
    (rules ? described.get(rules) : plain.get(size)) ?? new Geometry(size, rules?.houses);
  rules ? described.set(rules, found) : plain.set(size, found);
  return found;
}
