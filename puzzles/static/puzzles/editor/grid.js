// The clues and givens as a grid of fields, and the marks that the report puts on it.

/** @import { State } from "./state.js" */
import { drawPlots, REGION_LETTERS } from "./plots.js";
import { DIGITS, PARK, rulesOf } from "./state.js";
import { cellName, clueName, gettext } from "./words.js";

/** @typedef {{slots?: number[], cells?: number[]}} Places */

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Grid {
  size = 0;
  element;
  /** @type {HTMLInputElement[]} */ clues = [];
  /** @type {HTMLInputElement[]} */ cells = [];
  /** @type {HTMLElement[]} */ plots = [];
  /** @type {(HTMLInputElement | undefined)[][]} */ #rows = [];
  #changed;
  #state;
  /** What was just typed in the focused field, which another digit may follow. */
  #begun = "";

  /** @param {HTMLElement} element @param {State} state @param {() => void} changed */
  constructor(element, state, changed) {
    this.element = element;
    this.#state = state;
    this.#changed = changed;
  }

  /** It keeps a number that the rules do not allow, and the report names it. @param {State} state */
  load(state) {
    const { size } = rulesOf(state);
    if (size !== this.size) this.#build(size);
    this.#state = state;
    for (const [slot, field] of this.clues.entries()) {
      this.#set(field, String(DIGITS.indexOf(state.clues[slot] ?? "0")));
    }
    for (const [cell, field] of this.cells.entries()) this.#set(field, state.givens[cell] ?? "");
    this.#draw();
  }

  /** @returns {State} */
  read() {
    const clues = this.clues.map((field) => DIGITS[Number(field.value)]).join("");
    const givens = this.cells.map((field) => field.value || "0").join("");
    return { ...this.#state, clues, givens };
  }

  /** A symbol of the engine's, as a cell shows it. @param {number} symbol */
  written(symbol) {
    return symbol > rulesOf(this.#state).tallest ? PARK : String(symbol);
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

  /** @param {number} cell @param {string} given */
  give(cell, given) {
    this.#set(this.cells[cell], given);
    this.cells[cell].focus();
    this.#changed();
  }

  /** @param {number} cell @param {number} region */
  paint(cell, region) {
    const regions = [...this.#state.regions];
    regions[cell] = String(region);
    this.#state = { ...this.#state, regions: regions.join("") };
    this.#draw();
  }

  #draw() {
    drawPlots(this.plots, this.#state);
    for (const [cell, field] of this.cells.entries()) {
      const letter = REGION_LETTERS[Number(this.#state.regions[cell])];
      field.title = letter ? gettext("Region {letter}", { letter }) : "";
    }
  }

  /** @param {number} n */
  #build(n) {
    this.size = n;
    this.#rows = Array.from({ length: n + 2 }, () => []);
    this.clues = Array.from({ length: 4 * n }, (_, slot) => {
      const along = (slot % n) + 1;
      const side = Math.floor(slot / n);
      const edge = side % 2 ? n + 1 : 0;
      const [row, column] = side < 2 ? [edge, along] : [along, edge];
      return this.#field(row, column, clueName(slot, n), "clue");
    });
    this.cells = Array.from({ length: n * n }, (_, cell) =>
      this.#field(Math.floor(cell / n) + 1, (cell % n) + 1, cellName(cell, n), "cell"),
    );
    this.plots = this.cells.map((field) => {
      const plot = Object.assign(document.createElement("span"), { className: "plot" });
      plot.ariaHidden = "true";
      plot.style.gridArea = field.style.gridArea;
      return plot;
    });
    this.cells[0].tabIndex = 0;
    this.element.style.setProperty("--across", String(n + 2));
    const fields = this.#rows.flat().filter((field) => field !== undefined);
    this.element.replaceChildren(...fields, ...this.plots);
  }

  /** @param {number} row @param {number} column @param {string} label @param {string} kind */
  #field(row, column, label, kind) {
    const field = document.createElement("input");
    Object.assign(field, { className: kind, inputMode: "numeric", autocomplete: "off" });
    field.tabIndex = -1; // the grid is one stop, and the arrows move within it
    field.setAttribute("aria-label", label);
    field.style.gridArea = `${row + 1} / ${column + 1}`;
    field.addEventListener("focus", () => {
      this.#begun = "";
      for (const other of [...this.clues, ...this.cells]) other.tabIndex = other === field ? 0 : -1;
    });
    // A phone's Backspace sends no key, and deletes only what stands before the caret.
    field.addEventListener("click", () => field.setSelectionRange(2, 2));
    field.addEventListener("input", (event) => {
      const typed = (event instanceof InputEvent ? event.data : null) ?? field.value;
      const text = kind === "clue" ? this.#asClue(typed) : this.#asGiven(typed.slice(-1));
      this.#set(field, text ?? field.dataset.held ?? "");
      this.#changed();
      this.#begun = text ?? "";
    });
    field.addEventListener("keydown", (event) => this.#press(event, field, row, column));
    this.#rows[row][column] = field;
    return field;
  }

  /** A digit follows the one before it if they make a clue, such as a sum. @param {string} typed */
  #asClue(typed) {
    if (/^[ .]?$/.test(typed)) return "";
    const { highestClue } = rulesOf(this.#state);
    const numbers = [this.#begun + typed, typed, typed.slice(-1)].filter((n) => /^\d+$/.test(n));
    return numbers
      .map(Number)
      .find((number) => number <= highestClue)
      ?.toString();
  }

  /** A phone's keypad has no P, so the number after the tallest is a park. @param {string} key */
  #asGiven(key) {
    if (/^[0 .]?$/.test(key)) return "";
    const { tallest } = rulesOf(this.#state);
    if (Number(key) <= tallest) return key;
    const isPark = key.toUpperCase() === PARK || Number(key) === tallest + 1;
    return isPark && this.#state.parks ? PARK : undefined;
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

  /** @param {HTMLInputElement} field @param {string} text */
  #set(field, text) {
    field.value = text === "0" ? "" : text;
    field.dataset.held = field.value;
    field.classList.toggle("park", text === PARK);
    this.#begun = "";
  }
}
