// The grid and its clues, drawn. It holds no game and needs no socket, and a page may have many.
// Link play/board/board.css. The board is a square as wide as its container.
//
//   const board = new Board(container, puzzle);        // {size, clues, givens, rules}; read-only
//   board.draw({ cells: cellsOf(heights, notes) });    // cellsOf is in state/board.js
//   board.draw({ cells, spotlight: { cells: [0, 1], slots: [8], targets: [2] } });
//
// Each `draw` describes the whole picture (see `View`) and touches only what changed. `Options`
// add input. For a board to play on, with keypad and keyboard, see editor.js and practice.js.

/** @import { Content, Markup, Puzzle, Sheet } from "../types.js" */
import { el, onTap, setAttributes, setProperties, setText } from "../lib/dom.js";
import { colourOf, initials } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { geometry, range, SIDES } from "../rules/geometry.js";
import { marks } from "../rules/rules.js";
import { symbolsOf } from "../rules/symbols.js";
import { cellsOf, heightsOf, mark, newSheet } from "../state/board.js";
import { trialDepth } from "../state/trials.js";
import { describeCell, describeClue } from "./describe.js";
import { onDrag } from "./drag.js";
import { arrowOf } from "./keys.js";
import { drawn } from "./park.js";

/** The places that corner marks take in turn, as markup.css names them, and the lower ones. */
const [CORNERS, LOW_CORNERS] = ["abcdefghi", "cdfi"];

/**
 * How a cell was reached: by itself, to be added to the selection, to be added or taken out, or
 * only by the focus coming back to it.
 * @typedef {"alone" | "add" | "toggle" | "back"} Reach
 *
 * @typedef {object} Options
 * @property {string} [label] the grid's name for screen readers
 * @property {(cell: number, reach: Reach) => void} [onSelect] a cell was pressed, or got the focus
 * @property {boolean} [many] lets a drag, Ctrl and Shift select more cells
 * @property {(cell: number, key?: KeyboardEvent) => void} [onTap] by a pointer, Enter or Space
 * @property {(slot: number) => void} [onClue] makes the clues buttons
 * @property {boolean} [everySlot] makes the empty slots buttons too
 *
 * @typedef {object} Spotlight
 * @property {number[]} [cells] what an argument rests on
 * @property {number[]} [slots]
 * @property {number[]} [targets] the cells that it decides
 * @property {Record<number, number>} [struck] by cell, the notes that it rules out
 * @property {number[]} [failing] where a supposition breaks a rule
 * @property {Record<number, number>} [candidates] by cell, notes to draw in place of a blank's own
 * @property {Record<number, number>} [ghosts] by cell, a height that is only supposed
 * @property {Record<number, number>} [proved] by cell, a height that is not entered yet
 *
 * @typedef {object} View
 * @property {Content[]} [cells] by default, the givens alone
 * @property {Puzzle} [puzzle] other clues and givens, for a grid of the same shape
 * @property {Sheet["markup"]} [markup]
 * @property {Sheet["trials"]} [trials]
 * @property {number | null} [selected] the cursor
 * @property {number[]} [selection] all the selected cells, if there are several
 * @property {boolean} [adding] a plain press adds its cell to the selection, or takes it out
 * @property {number | null} [clue] the slot whose line is being looked along
 * @property {number} [height] the height to emphasise; by default the selected cell's
 * @property {boolean} [marking] whether to mark faults and completed lines; true by default
 * @property {boolean} [towers] draws heights as buildings
 * @property {number[]} [ticks]
 * @property {Spotlight | null} [spotlight]
 * @property {Map<number, string>} [authors] names by seat, to show who entered each height
 */

export class Board {
  #shape;
  #options;
  #puzzle;
  #tabbableCell = 0;
  #tabbableClue = -1;
  #adding = false;
  /** A press that changes a selection of several cells is no tap. @type {Reach} */
  #pressed = "alone";
  #focusing = false;

  /** @param {Element} container @param {Puzzle} puzzle @param {Options} [options] */
  constructor(container, puzzle, options = {}) {
    const { size } = puzzle;
    this.#shape = geometry(puzzle);
    this.#options = options;
    this.#puzzle = puzzle;
    this.cells = range(size * size).map((cell) => this.#buildCell(cell));
    this.clues = range(4 * size).map((slot) => this.#buildClue(slot));

    const part = (/** @type {HTMLElement[]} */ all, /** @type {number} */ index) =>
      all.slice(index * size, (index + 1) * size);
    const label = options.label ?? gettext("Puzzle grid, {size} by {size}", { size });
    const rows = range(size).map((row) => el("div", { role: "row" }, ...part(this.cells, row)));
    const edges = SIDES.map((side, i) =>
      el("div", { class: `edge ${side}` }, ...part(this.clues, i)),
    );
    this.grid = el("div", { class: "cells", role: "grid", "aria-label": label }, ...rows);
    this.element = el("div", { class: "board" }, el("div", { class: "plot" }, this.grid, ...edges));
    setProperties(this.element, { size, "note-columns": size <= 4 ? 2 : 3 });
    if (options.many) {
      this.grid.setAttribute("aria-multiselectable", "true");
      onDrag(this.grid, size, (cell) => {
        this.#pressed = "add";
        this.#focus(cell, "add");
      });
    }
    container.append(this.element);
    this.draw();
  }

  /** @param {View} [view] */
  draw(view = {}) {
    this.#puzzle = view.puzzle ?? this.#puzzle;
    const [puzzle, shape] = [this.#puzzle, this.#shape];
    const { cells = cellsOf(puzzle.givens), selected = null, clue = null, spotlight } = view;
    const { selection = [selected], markup = newSheet(cells).markup, trials = {} } = view;
    const heights = heightsOf(cells);
    const marked = marks(puzzle, view.marking === false ? [] : heights);
    const emphasis = view.height || (selected === null ? 0 : heights[selected]);
    const alone = selection.length > 1 ? null : selected;
    const near = clue === null ? shape.peers[alone ?? -1] : shape.sightlines[clue];
    const lit = clue === null && alone !== null ? shape.slotsOf(alone) : [clue];
    const inLine = (/** @type {number} */ cell, /** @type {Set<number>} */ slots) =>
      shape.slotsOf(cell).some((slot) => slots.has(slot));
    this.element.classList.toggle("towers", Boolean(view.towers));
    this.#adding = Boolean(view.adding);
    this.#tabbableCell = selected ?? this.#tabbableCell;

    this.cells.forEach((element, cell) => {
      const [height, , by] = cells[cell];
      const author = height ? view.authors?.get(by) : undefined;
      const shown = withSpotlight(cells[cell], cell, spotlight);
      const trial = trialDepth({ cells, markup, trials }, cell);
      const flags = {
        also: cell !== selected && selection.includes(cell),
        ghost: !height && Boolean(spotlight?.ghosts?.[cell]),
        proved: !height && Boolean(spotlight?.proved?.[cell]),
        failing: Boolean(spotlight?.failing?.includes(cell)),
        given: puzzle.givens[cell] > 0,
        near: Boolean(near?.includes(cell)),
        same: height > 0 && height === emphasis,
        repeated: marked.repeated.has(cell),
        missed: inLine(cell, marked.missed),
        complete: inLine(cell, marked.complete),
        reason: Boolean(spotlight?.cells?.includes(cell)),
        target: Boolean(spotlight?.targets?.includes(cell)),
      };
      setAttributes(element, {
        class: classes("cell", flags),
        tabindex: cell === this.#tabbableCell ? 0 : -1,
        "data-height": height || "",
        "data-trial": trial > 0 && trial,
        "data-author": author && initials(author),
        "data-colour": author && colourOf(by),
        "aria-label": describeCell(puzzle, cell, shown, flags, {
          author,
          markup: markup[cell],
          trial,
        }),
        "aria-selected": this.#options.onSelect && String(selection.includes(cell)),
        "aria-readonly": flags.given && "true",
        "aria-invalid": flags.repeated && "true",
      });
      if (trial) setProperties(element, { trial });
      this.#drawContent(element, shown, markup[cell], emphasis, spotlight?.struck?.[cell] ?? 0);
    });

    const buttons = this.#clueButtons();
    if (!buttons.includes(this.#tabbableClue)) this.#tabbableClue = buttons[0];
    this.clues.forEach((element, slot) => {
      const isButton = buttons.includes(slot);
      const flags = {
        lit: lit.includes(slot),
        open: slot === clue,
        missed: marked.missed.has(slot),
        met: marked.met.has(slot),
        complete: marked.complete.has(slot),
        ticked: Boolean(view.ticks?.includes(slot)),
        reason: Boolean(spotlight?.slots?.includes(slot)),
      };
      const spoken = isButton || puzzle.clues[slot] > 0;
      setText(element, String(puzzle.clues[slot] || ""));
      setAttributes(element, {
        class: classes("clue", flags),
        role: spoken && (isButton ? "button" : "img"),
        tabindex: isButton && (slot === this.#tabbableClue ? 0 : -1),
        "aria-label": spoken && describeClue(puzzle, slot, flags),
      });
    });
  }

  /** Moves the focus to a neighbouring cell, stopping at the edge.
   * @param {number} cell @param {number[]} arrow rows and columns to go @param {Reach} [reach] */
  focusFrom(cell, [down, right], reach = "alone") {
    const { size } = this.#shape;
    const { row, column } = this.#shape.place(cell);
    const within = (/** @type {number} */ index) => Math.max(0, Math.min(size - 1, index));
    const to = within(row + down) * size + within(column + right);
    if (!this.#options.many && reach === "add") return this.#focus(to, "alone");
    // A jump to the edge takes in the cells on its way.
    const step = Math.sign(down) * size + Math.sign(right);
    if (reach === "add") for (let on = cell; on !== to; on += step) this.#focus(on, reach);
    this.#focus(to, reach);
  }

  /** @param {number} cell @param {Reach} reach */
  #focus(cell, reach) {
    this.cells[this.#tabbableCell].tabIndex = -1;
    this.#tabbableCell = cell;
    this.cells[cell].tabIndex = 0;
    this.#focusing = true;
    this.cells[cell].focus({ preventScroll: true });
    this.#focusing = false;
    this.#options.onSelect?.(cell, reach);
  }

  /** @param {number} cell */
  #buildCell(cell) {
    const { row, column } = this.#shape.place(cell);
    const { size } = this.#shape;
    const houses = this.#shape.housesOf(cell);
    const outlined = houses.find(({ kind }) => kind === "box" || kind === "region");
    const diagonals = houses.filter(({ kind }) => kind === "diagonal");
    const element = el("div", {
      role: "gridcell",
      "data-cell": `r${row + 1}c${column + 1}`,
      "data-box-top": row > 0 && outlined && !outlined.cells.includes(cell - size),
      "data-box-left": column > 0 && outlined && !outlined.cells.includes(cell - 1),
      "data-falling": diagonals.some(({ cells }) => cells[0] === 0),
      "data-rising": diagonals.some(({ cells }) => cells[0] !== 0),
    });
    const options = this.#options;
    element.addEventListener("focus", () => this.#focusing || options.onSelect?.(cell, "back"));
    element.addEventListener("pointerdown", ({ ctrlKey, metaKey, shiftKey }) => {
      const held = ctrlKey || metaKey || this.#adding ? "toggle" : shiftKey ? "add" : "alone";
      this.#pressed = options.many ? held : "alone";
      this.#focus(cell, this.#pressed);
    });
    // On a Mac, Ctrl with a click would open a menu.
    element.addEventListener("contextmenu", (event) => event.ctrlKey && event.preventDefault());
    element.addEventListener("keydown", (event) => {
      const arrow = arrowOf(event);
      if (arrow) this.focusFrom(cell, arrow, event.shiftKey ? "add" : "alone");
      else if (isPress(event) && options.onTap) options.onTap(cell, event);
      else return;
      event.preventDefault();
    });
    // A quick tap's late mousedown would pull the focus back from the cell tapped next.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    onTap(element, () => {
      if (this.#pressed === "alone") options.onTap?.(cell);
      this.#pressed = "alone";
    });
    return element;
  }

  /** @param {number} slot */
  #buildClue(slot) {
    const { size } = this.#shape;
    const element = el("div", {
      "data-clue": `${SIDES[Math.floor(slot / size)]}-${(slot % size) + 1}`,
    });
    const open = () => this.#clueButtons().includes(slot) && this.#options.onClue?.(slot);
    element.addEventListener("click", open);
    // The clues share one tab stop, and the arrows go through them.
    element.addEventListener("keydown", (event) => {
      const arrow = arrowOf(event);
      if (!arrow && !isPress(event)) return;
      event.preventDefault();
      if (!arrow) return open();
      const buttons = this.#clueButtons();
      const step = Math.sign(arrow[0] + arrow[1]);
      this.#tabbableClue = buttons.at((buttons.indexOf(slot) + step) % buttons.length) ?? slot;
      for (const other of buttons)
        this.clues[other].tabIndex = other === this.#tabbableClue ? 0 : -1;
      this.clues[this.#tabbableClue].focus({ preventScroll: true });
    });
    return element;
  }

  #clueButtons() {
    const { onClue, everySlot } = this.#options;
    return this.#puzzle.clues.flatMap((clue, slot) =>
      onClue && (clue || everySlot) ? [slot] : [],
    );
  }

  /** @param {HTMLElement} element @param {Content} content @param {Markup} markup
   * @param {number} emphasis @param {number} struck */
  #drawContent(element, [height, notes], [corners, colour], emphasis, struck) {
    const content = `${height} ${notes} ${corners} ${colour}`;
    if (element.dataset.drawn !== content) {
      element.dataset.drawn = content;
      setProperties(element, { height });
      // A space keeps the notes apart as text, as they are in the cell's label.
      const symbols = symbolsOf(this.#puzzle);
      const slots = (height || !notes ? [] : symbols.all).map((symbol) =>
        el("span", {}, ...(notes & mark(symbol) ? [drawn(symbols, symbol), " "] : [])),
      );
      const kind = height ? "height" : "notes";
      const children = height ? [drawn(symbols, height)] : slots;
      element.replaceChildren(
        el(
          "span",
          { class: height === symbols.park ? "height lawn" : kind, "aria-hidden": "true" },
          ...children,
        ),
      );
      if (colour) element.prepend(el("span", { class: "paint", "data-paint": colour }));
      if (corners && !height) element.append(cornerMarks(symbols, corners));
    }
    element.querySelectorAll(".notes > span").forEach((slot, index) => {
      const bit = notes & mark(index + 1);
      const kind = bit & struck ? "struck" : bit & mark(emphasis) ? "same" : "";
      if (slot.className !== kind) slot.className = kind;
    });
  }
}

/** @param {ReturnType<typeof symbolsOf>} symbols @param {number} corners */
function cornerMarks(symbols, corners) {
  const marked = symbols.all.filter((symbol) => corners & mark(symbol));
  const chips = marked.map((symbol, index) => {
    const place = CORNERS[index];
    const chip = el(
      "span",
      { class: LOW_CORNERS.includes(place) && "low" },
      drawn(symbols, symbol),
    );
    chip.style.gridArea = place;
    return chip;
  });
  return el("span", { class: "corners", "aria-hidden": "true" }, ...chips);
}

/** What a blank shows during an argument.
 * @param {Content} content @param {number} cell @param {Spotlight | null} [spotlight]
 * @returns {Content} */
function withSpotlight([height, notes, by], cell, spotlight) {
  const drawn = height || spotlight?.ghosts?.[cell] || spotlight?.proved?.[cell] || 0;
  return [drawn, drawn ? 0 : (spotlight?.candidates?.[cell] ?? notes), by];
}

/** @param {string} base @param {Record<string, boolean>} flags */
function classes(base, flags) {
  return [base, ...Object.keys(flags).filter((flag) => flags[flag])].join(" ");
}

/** @param {KeyboardEvent} event */
function isPress({ key }) {
  return key === "Enter" || key === " ";
}
