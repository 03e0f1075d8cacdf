// A board with its keypad, tools and keyboard. It turns input into moves and changes no cell
// itself: whoever owns the state takes each move, and calls `draw` with the outcome.
// Link play/board/board.css and play/board/keypad.css.

/** @import { BoardState, Move, Puzzle } from "../types.js" */
/** @import { View } from "./board.js" */
import { announce } from "../lib/announce.js";
import { setAttributes } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { symbolsOf } from "../rules/symbols.js";
import { cellsOf, heightsOf, mark, newBoard, play } from "../state/board.js";
import { Board } from "./board.js";
import { describeContent } from "./describe.js";
import { Keypad, tool } from "./keypad.js";
import { arrowOf, digitOf, shortcutOf } from "./keys.js";

const ICONS = {
  undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "m16 5 4 4-4 4M20 9H10a5.5 5.5 0 0 0 0 11h4",
  erase: "M9 5h11v14H9l-6-7zM11.5 9.5l5 5m0-5-5 5",
  notes: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  fill: "M4 4h16v16H4zM8.5 8.5h.1m3.4 0h.1m3.4 0h.1M8.5 12h.1m3.4 0h.1m3.4 0h.1m-7.1 3.5h.1m3.4 0h.1m3.4 0h.1",
};

/**
 * @typedef {object} Handlers
 * @property {(move: Move) => void} onMove
 * @property {(cell: number | null) => void} [onSelect]
 * @property {(slot: number) => void} [onClue]
 * @property {(why: string) => void} [onIgnore] input did nothing; by default this is announced
 * @property {string} [label] the grid's name for screen readers
 *
 * @typedef {View & {readOnly?: boolean, heightFirst?: boolean, clearNotes?: boolean}} Display
 */

export class Editor {
  /** @type {number | null} */
  selected = null;

  #puzzle;
  #handlers;
  #state;
  /** @type {Display} */
  #display = {};
  #noting = false;
  /** The height picked before the cell; 0 is the eraser. @type {number | null} */
  #pickedHeight = null;

  /**
   * @param {{board: Element, keypad: Element, tools: Element}} places
   * @param {Puzzle} puzzle @param {Handlers} handlers
   */
  constructor(places, puzzle, handlers) {
    this.#puzzle = puzzle;
    this.#handlers = handlers;
    this.#state = newBoard(cellsOf(puzzle.givens));
    this.board = new Board(places.board, puzzle, {
      label: handlers.label,
      onSelect: (cell) => this.select(cell),
      onTap: (cell) => this.#tap(cell),
      onClue: handlers.onClue,
    });
    this.keypad = new Keypad(places.keypad, puzzle, (height) => this.#press(height));
    this.tools = {
      undo: tool(gettext("Undo"), ICONS.undo, "Ctrl+Z", () => this.#step("undo")),
      redo: tool(gettext("Redo"), ICONS.redo, "Ctrl+Y", () => this.#step("redo")),
      erase: tool(gettext("Erase"), ICONS.erase, "0", () => this.#press(0)),
      notes: tool(gettext("Notes"), ICONS.notes, "N", () => this.#switchNotes()),
      fill: tool(gettext("Fill"), ICONS.fill, "F", () => this.#fillNotes()),
    };
    this.tools.fill.setAttribute("aria-label", gettext("Fill in all notes"));
    places.tools.append(...Object.values(this.tools));
  }

  /** @param {BoardState} [state] @param {Display} [display] */
  draw(state = this.#state, display = this.#display) {
    [this.#state, this.#display] = [state, display];
    const { readOnly = false, heightFirst = false } = display;
    if (!heightFirst || readOnly) this.#pickedHeight = null;
    const [picked, noting, { cells, ticks }] = [this.#pickedHeight, this.#noting, state];
    this.board.draw({ ...display, cells, ticks, selected: this.selected, height: picked ?? 0 });
    this.board.element.classList.toggle("noting", noting);
    setAttributes(this.board.grid, { "aria-readonly": readOnly && "true" });
    this.keypad.draw(heightsOf(cells), { noting, picked, heightFirst });
    setAttributes(this.tools.undo, { "aria-disabled": String(!state.undo.length) });
    setAttributes(this.tools.redo, { "aria-disabled": String(!state.redo.length) });
    setAttributes(this.tools.notes, { "aria-pressed": String(noting) });
    setAttributes(this.tools.erase, { "aria-pressed": heightFirst && String(picked === 0) });
  }

  /** @param {number | null} cell */
  select(cell) {
    this.selected = cell;
    this.draw();
    this.#handlers.onSelect?.(cell);
  }

  /** Puts the focus on the selected cell, or the first. */
  focus() {
    this.board.focusFrom(this.selected ?? 0, [0, 0]);
  }

  /** Acts on a key, and prevents its default if it meant something. @param {KeyboardEvent} event */
  handleKey(event) {
    if (event.defaultPrevented) return;
    const [typed, arrow] = [digitOf(event), arrowOf(event)];
    const { park } = symbolsOf(this.#puzzle);
    /** @type {Record<string, (() => void) | undefined>} */
    const shortcuts = {
      n: () => event.repeat || this.#switchNotes(),
      f: () => this.#fillNotes(),
      x: park ? () => event.repeat || this.#enter(park, event.shiftKey || this.#noting) : undefined,
      "mod+z": () => this.#step("undo"),
      "mod+y": () => this.#step("redo"),
      "mod+shift+z": () => this.#step("redo"),
    };
    const shortcut = shortcuts[shortcutOf(event)];
    if (arrow) this.board.focusFrom(this.selected ?? 0, this.selected === null ? [0, 0] : arrow);
    else if (typed) event.repeat || this.#enter(typed.digit, typed.note || this.#noting);
    else if (shortcut) shortcut();
    else return;
    event.preventDefault();
  }

  /** @param {number} height */
  #press(height) {
    if (!this.#display.heightFirst) return this.#enter(height, this.#noting);
    this.#pickedHeight = this.#pickedHeight === height ? null : height;
    this.draw();
  }

  /** @param {number} cell */
  #tap(cell) {
    // A screen reader's tap comes without the press that would have selected the cell.
    if (cell !== this.selected && this.#pickedHeight === null) this.select(cell);
    if (this.#pickedHeight === null) return;
    const again = !this.#noting && this.#state.cells[cell][0] === this.#pickedHeight;
    this.#enter(again ? 0 : this.#pickedHeight, this.#noting, cell);
  }

  /** @param {number} height @param {boolean} asNote */
  #enter(height, asNote, cell = this.selected) {
    if (this.#display.readOnly || height > symbolsOf(this.#puzzle).all.length) return;
    if (cell === null) return this.#ignore(gettext("Select a cell first."));
    if (this.#puzzle.givens[cell]) return this.#ignore(gettext("A given cannot change."));
    const [held, notes] = this.#state.cells[cell];
    if (held && height && asNote) return this.#ignore(gettext("Erase the height to make notes."));
    const on = !(notes & mark(height));
    const made = this.#move(
      height && asNote
        ? { type: "note", cell, height, on }
        : { type: "set", cell, height, clear_notes: this.#display.clearNotes ?? true },
    );
    if (made) announce(describeContent(this.#puzzle, made.cells[cell]));
  }

  #switchNotes() {
    this.#noting = !this.#noting;
    announce(this.#noting ? gettext("Notes on") : gettext("Notes off"));
    this.draw();
  }

  #fillNotes() {
    if (this.#display.readOnly) return;
    if (this.#move({ type: "fill_notes" })) announce(gettext("Notes filled in"));
    else this.#ignore(gettext("No empty cell is without notes."));
  }

  /** @param {string} why */
  #ignore(why) {
    (this.#handlers.onIgnore ?? announce)(why);
  }

  /** @param {"undo" | "redo"} type */
  #step(type) {
    if (this.#display.readOnly || !this.#state[type].length) return;
    announce(type === "undo" ? gettext("Undone") : gettext("Redone"));
    this.#handlers.onMove({ type });
  }

  /** Makes a move, unless it would be an empty step to undo. @param {Move} move */
  #move(move) {
    const after = play(this.#puzzle, this.#state, 0, move);
    if (!after.undo.at(-1)?.length) return null;
    this.#state = after; // the next key may come before the next `draw`
    this.#handlers.onMove(move);
    return after;
  }
}
