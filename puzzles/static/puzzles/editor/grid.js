// The clues and givens as a grid of fields, and the marks that the report puts on it.

import { cellName, clueName } from "./words.js";

/** @typedef {{slots?: number[], cells?: number[]}} Places */

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @type {Record<string, [number, number]>} */
const BOXES = { "sudoku-6": [2, 3], "sudoku-9": [3, 3] };

export class Grid {
  size = 0;
  /** @type {HTMLInputElement[]} */ clues = [];
  /** @type {HTMLInputElement[]} */ cells = [];
  /** @type {(HTMLInputElement | undefined)[][]} */ #rows = [];
  #element;
  #changed;
  #shape = "";

  /** @param {HTMLElement} element @param {() => void} changed */
  constructor(element, changed) {
    this.#element = element;
    this.#changed = changed;
  }

  /** @param {{shape: string, clues: string, givens: string}} puzzle with 0 for a blank */
  load({ shape, clues, givens }) {
    if (shape !== this.#shape) this.#build(shape);
    /** @param {HTMLInputElement[]} fields @param {string} digits */
    const fill = (fields, digits) => {
      for (const [index, field] of fields.entries()) this.#set(field, digits[index] ?? "");
    };
    fill(this.clues, clues);
    fill(this.cells, givens);
  }

  read() {
    /** @param {HTMLInputElement[]} fields */
    const digits = (fields) => fields.map((field) => field.value || "0").join("");
    return { shape: this.#shape, clues: digits(this.clues), givens: digits(this.cells) };
  }

  /** Moves one kind of mark to these places. @param {string} name @param {Places} places */
  mark(name, { slots = [], cells = [] }) {
    for (const [i, field] of this.clues.entries()) field.classList.toggle(name, slots.includes(i));
    for (const [i, field] of this.cells.entries()) field.classList.toggle(name, cells.includes(i));
  }

  /** Faint text in the cells that hold no given. @param {string[]} texts */
  pencil(texts) {
    for (const [cell, field] of this.cells.entries()) {
      field.placeholder = texts[cell] ?? "";
      field.classList.toggle("crowded", field.placeholder.length > 1);
    }
  }

  /** @param {number} cell @param {number} height */
  give(cell, height) {
    this.#set(this.cells[cell], String(height));
    this.cells[cell].focus();
    this.#changed();
  }

  /** @param {string} shape */
  #build(shape) {
    const n = Number(shape.split("-")[1]);
    const [tall, wide] = BOXES[shape] ?? [n, n];
    this.#shape = shape;
    this.size = n;
    this.#rows = Array.from({ length: n + 2 }, () => []);
    this.clues = Array.from({ length: 4 * n }, (_, slot) => {
      const along = (slot % n) + 1;
      const side = Math.floor(slot / n);
      const edge = side % 2 ? n + 1 : 0;
      const [row, column] = side < 2 ? [edge, along] : [along, edge];
      return this.#field(row, column, clueName(slot, n), "clue");
    });
    this.cells = Array.from({ length: n * n }, (_, cell) => {
      const [row, column] = [Math.floor(cell / n), cell % n];
      const field = this.#field(row + 1, column + 1, cellName(cell, n), "cell");
      field.classList.toggle("top", row % tall === 0);
      field.classList.toggle("left", column % wide === 0);
      field.classList.toggle("bottom", row === n - 1);
      field.classList.toggle("right", column === n - 1);
      return field;
    });
    this.cells[0].tabIndex = 0;
    this.#element.style.setProperty("--across", String(n + 2));
    this.#element.replaceChildren(...this.#rows.flat().filter((field) => field !== undefined));
  }

  /** @param {number} row @param {number} column @param {string} label @param {string} kind */
  #field(row, column, label, kind) {
    const field = document.createElement("input");
    Object.assign(field, { className: kind, inputMode: "numeric", autocomplete: "off" });
    field.tabIndex = -1; // the grid is one stop, and the arrows move within it
    field.setAttribute("aria-label", label);
    field.style.gridArea = `${row + 1} / ${column + 1}`;
    field.addEventListener("focus", () => {
      for (const other of [...this.clues, ...this.cells]) other.tabIndex = other === field ? 0 : -1;
    });
    field.addEventListener("input", (event) => {
      const typed = event instanceof InputEvent ? event.data : null;
      const last = (typed ?? field.value).slice(-1);
      const fits = /^[0 .]?$/.test(last) || Number(last) <= this.size;
      this.#set(field, fits ? last : (field.dataset.held ?? ""));
      this.#changed();
    });
    field.addEventListener("keydown", (event) => this.#press(event, field, row, column));
    this.#rows[row][column] = field;
    return field;
  }

  /** @param {KeyboardEvent} event @param {HTMLInputElement} field @param {number} row @param {number} column */
  #press(event, field, row, column) {
    if (event.key in MOVES) {
      const [down, across] = MOVES[event.key];
      this.#rows[row + down]?.[column + across]?.focus();
    } else if (event.key === "Backspace" || event.key === "Delete") {
      this.#set(field, "");
      this.#changed();
    } else if (event.key !== "Enter") {
      return;
    }
    event.preventDefault();
  }

  /** @param {HTMLInputElement} field @param {string} digit */
  #set(field, digit) {
    field.value = /^[1-9]$/.test(digit) ? digit : "";
    field.dataset.held = field.value;
  }
}
