// A board with its keypad, tools and keyboard. It turns input into moves and changes no cell
// itself: whoever owns the state takes each move, and calls `draw` with the outcome.
// Link play/board/board.css and play/board/keypad.css.

/** @import { BoardState, Move, Puzzle } from "../types.js" */
/** @import { Reach, View } from "./board.js" */
import { announce } from "../lib/announce.js";
import { setAttributes } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { symbolsOf } from "../rules/symbols.js";
import { cellsOf, heightsOf, newBoard, play } from "../state/board.js";
import { MAX_TRIALS } from "../state/trials.js";
import { Board } from "./board.js";
import { describeContent, describeMarkup } from "./describe.js";
import { Keypad, Palette, tool } from "./keypad.js";
import { arrowOf, digitOf, markupOf, shortcutOf } from "./keys.js";
import { Toolbox } from "./toolbox.js";

const ICONS = {
  undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "m16 5 4 4-4 4M20 9H10a5.5 5.5 0 0 0 0 11h4",
  erase: "M9 5h11v14H9l-6-7zM11.5 9.5l5 5m0-5-5 5",
  notes: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  fill: "M4 4h16v16H4zM8.5 8.5h.1m3.4 0h.1m3.4 0h.1M8.5 12h.1m3.4 0h.1m3.4 0h.1m-7.1 3.5h.1m3.4 0h.1m3.4 0h.1",
};

/** What a digit enters, in the order in which Space goes through them. */
const MODES = /** @type {const} */ (["height", "note", "corner", "colour"]);

/**
 * @typedef {(typeof MODES)[number]} Mode
 *
 * @typedef {object} Handlers
 * @property {(move: Move) => void} onMove
 * @property {(cell: number | null) => void} [onSelect]
 * @property {(slot: number) => void} [onClue]
 * @property {(why: string) => void} [onIgnore] input did nothing; by default this is announced
 * @property {string} [label] the grid's name for screen readers
 *
 * @typedef {object} Settings
 * @property {boolean} [readOnly]
 * @property {boolean} [heightFirst]
 * @property {boolean} [clearNotes]
 * @property {boolean} [moreTools] keeps the toolbox open
 * @property {number} [seat] whose moves these are; by default 1
 *
 * @typedef {View & Settings} Display
 */

export class Editor {
  /** The selected cells. The last is the cursor. @type {number[]} */
  #selection = [];
  #puzzle;
  #handlers;
  #state;
  /** @type {Display} */
  #display = {};
  /** @type {Mode} */
  #mode = "height";
  #adding = false;
  #toolbox;
  #palette;
  /** The height or colour picked before the cell; 0 is the eraser. @type {number | null} */
  #pickedHeight = null;

  /**
   * @param {{board: Element, keypad: Element, tools: Element, toolbox?: HTMLElement}} places
   *   without a toolbox, there are only heights and notes, in one cell at a time
   * @param {Puzzle} puzzle @param {Handlers} handlers
   */
  constructor(places, puzzle, handlers) {
    this.#puzzle = puzzle;
    this.#handlers = handlers;
    this.#state = newBoard(cellsOf(puzzle.givens));
    this.board = new Board(places.board, puzzle, {
      label: handlers.label,
      many: Boolean(places.toolbox),
      onSelect: (cell, reach) => this.select(cell, reach),
      onTap: (cell, key) => this.#tap(cell, key),
      onClue: handlers.onClue,
    });
    this.keypad = new Keypad(places.keypad, puzzle, (height) => this.#press(height));
    this.tools = {
      undo: tool(gettext("Undo"), ICONS.undo, "Ctrl+Z", () => this.#step("undo")),
      redo: tool(gettext("Redo"), ICONS.redo, "Ctrl+Y", () => this.#step("redo")),
      erase: tool(gettext("Erase"), ICONS.erase, "0", () => this.#press(0)),
      notes: tool(gettext("Notes"), ICONS.notes, "N", () => this.#switchMode("note")),
      fill: tool(gettext("Fill"), ICONS.fill, "F", () => this.#fillNotes()),
    };
    this.tools.fill.setAttribute("aria-label", gettext("Fill in all notes"));
    places.tools.append(...Object.values(this.tools));
    if (!places.toolbox) return;
    this.#palette = new Palette(places.keypad, (colour) => this.#press(colour));
    this.#toolbox = new Toolbox(places.toolbox, {
      corner: () => this.#switchMode("corner"),
      colour: () => this.#switchMode("colour"),
      select: () => {
        this.#adding = !this.#adding;
        this.draw();
      },
      try: () => this.#trial("try"),
      keep: () => this.#trial("keep"),
      discard: () => this.#trial("discard"),
    });
    places.tools.append(this.#toolbox.try);
  }

  /** The cell with the cursor. */
  get selected() {
    return this.#selection.at(-1) ?? null;
  }

  set selected(cell) {
    this.#selection = cell === null ? [] : [cell];
  }

  get #seat() {
    return this.#display.seat ?? 1;
  }

  get #openTrials() {
    return this.#state.trials[this.#seat]?.length ?? 0;
  }

  /** @param {BoardState} [state] @param {Display} [display] */
  draw(state = this.#state, display = this.#display) {
    [this.#state, this.#display] = [state, display];
    const { readOnly = false, heightFirst = false, moreTools = false } = display;
    if (!heightFirst || readOnly) this.#pickedHeight = null;
    const [picked, mode, adding] = [this.#pickedHeight, this.#mode, this.#adding];
    const [noting, colouring] = [mode === "note" || mode === "corner", mode === "colour"];
    const { cells, markup, ticks, trials } = state;
    this.board.draw({
      ...{ trials, ...display, cells, markup, ticks, adding },
      selected: this.selected,
      selection: this.#selection,
      height: colouring ? 0 : (picked ?? 0),
    });
    this.board.element.classList.toggle("noting", noting);
    setAttributes(this.board.grid, { "aria-readonly": readOnly && "true" });
    this.keypad.draw(heightsOf(cells), { noting, picked, heightFirst });
    this.keypad.element.hidden = colouring;
    setAttributes(this.tools.undo, { "aria-disabled": String(!state.undo.length) });
    setAttributes(this.tools.redo, { "aria-disabled": String(!state.redo.length) });
    setAttributes(this.tools.notes, { "aria-pressed": String(mode === "note") });
    setAttributes(this.tools.erase, { "aria-pressed": heightFirst && String(picked === 0) });
    if (!this.#toolbox || !this.#palette) return;
    this.#palette.draw({ picked, heightFirst });
    this.#palette.element.hidden = !colouring;
    this.#toolbox.draw({ wanted: moreTools, mode, adding, trials: this.#openTrials });
  }

  /** @param {number | null} cell @param {Reach} [reach] */
  select(cell, reach = "alone") {
    const others = this.#selection.filter((other) => other !== cell);
    const had = others.length < this.#selection.length;
    if (cell === null || reach === "alone" || (reach === "back" && !had)) this.selected = cell;
    else this.#selection = reach === "toggle" && had ? others : [...others, cell];
    // The focus leaves a cell that was taken out, and follows the cursor.
    if (this.selected !== null && this.selected !== cell) return this.focus();
    this.draw();
    this.#handlers.onSelect?.(this.selected);
  }

  /** Puts the focus on the selected cell, or the first. */
  focus() {
    this.board.focusFrom(this.selected ?? 0, [0, 0], "back");
  }

  /** Acts on a key, and prevents its default if it meant something. @param {KeyboardEvent} event */
  handleKey(event) {
    if (event.defaultPrevented) return;
    const [typed, arrow, from] = [digitOf(event), arrowOf(event), this.selected];
    // With no cell to mark, Ctrl and a digit stay the browser's.
    const chord = this.#toolbox && from !== null && markupOf(event);
    const shortcut = this.#shortcuts(event)[shortcutOf(event)];
    if (arrow && from === null) this.focus();
    else if (arrow) this.board.focusFrom(from ?? 0, arrow, event.shiftKey ? "add" : "alone");
    else if (typed) event.repeat || this.#enter(typed.digit, typed.note ? "note" : this.#mode);
    else if (chord) event.repeat || this.#enter(chord.digit, chord.mode);
    else if (shortcut) shortcut();
    else return;
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event @returns {Record<string, (() => void) | undefined>} */
  #shortcuts({ repeat, shiftKey }) {
    const once = (/** @type {() => void} */ action) => () => repeat || action();
    const { park } = symbolsOf(this.#puzzle);
    const parkMode = shiftKey ? "note" : this.#mode === "colour" ? "height" : this.#mode;
    const all = [...this.#state.cells.keys()];
    return {
      n: once(() => this.#switchMode("note")),
      f: () => this.#fillNotes(),
      "mod+z": () => this.#step("undo"),
      "mod+y": () => this.#step("redo"),
      "mod+shift+z": () => this.#step("redo"),
      ...(this.#toolbox && {
        z: once(() => this.#setMode("height")),
        x: once(() => this.#switchMode("corner")),
        v: once(() => this.#switchMode("colour")),
        t: once(() => this.#trial("try")),
        k: once(() => this.#trial("keep")),
        d: once(() => this.#trial("discard")),
        "mod+a": () => this.#selectMany(all),
        "mod+i": () => this.#selectMany(all.filter((cell) => !this.#selection.includes(cell))),
      }),
      ...(park ? { x: once(() => this.#enter(park, parkMode)) } : {}),
    };
  }

  /** @param {number[]} cells */
  #selectMany(cells) {
    const cursor = cells.find((cell) => cell === this.selected) ?? cells[0];
    this.#selection = cells;
    if (cursor === undefined) this.select(null);
    else this.board.focusFrom(cursor, [0, 0], "back");
    announce(ngettext("{count} cell selected", "{count} cells selected", cells.length));
  }

  /** @param {number} height */
  #press(height) {
    if (!this.#display.heightFirst || this.#selection.length > 1) {
      return this.#enter(height, this.#mode);
    }
    this.#pickedHeight = this.#pickedHeight === height ? null : height;
    this.draw();
  }

  /** @param {number} cell @param {KeyboardEvent} [key] */
  #tap(cell, key) {
    const [picked, mode] = [this.#pickedHeight, this.#mode];
    if (picked !== null) {
      const again = mode === "height" && this.#state.cells[cell][0] === picked;
      this.#enter(again ? 0 : picked, mode, [cell]);
    } else if (cell !== this.selected) {
      // A screen reader's tap comes without the press that would have selected the cell.
      this.select(cell, this.#adding ? "toggle" : "alone");
    } else if (key?.key === " " && this.#toolbox && !key.repeat) {
      const next = MODES.indexOf(mode) + (key.shiftKey ? -1 : 1);
      this.#setMode(MODES.at(next % MODES.length) ?? mode);
    }
  }

  /** @param {number} digit 0 erases @param {Mode} mode */
  #enter(digit, mode, cells = this.#selection) {
    const colouring = mode === "colour";
    if (this.#display.readOnly) return;
    if (!colouring && digit > symbolsOf(this.#puzzle).all.length) return;
    const cursor = cells.at(-1);
    if (cursor === undefined) return this.#ignore(gettext("Select a cell first."));
    // One height in several cells would mostly be a slip, so it goes in at the cursor alone.
    const targets = digit && mode === "height" ? [cursor] : cells;
    const moves = movesFor(targets, digit, mode, this.#display.clearNotes ?? true);
    const onGivens = targets.every((cell) => this.#puzzle.givens[cell]);
    if (!moves.some((move) => this.#move(move))) {
      const marking = digit && (mode === "note" || mode === "corner");
      if (onGivens && !colouring) this.#ignore(gettext("A given cannot change."));
      else if (marking) this.#ignore(gettext("Erase the height to make notes."));
      return;
    }
    if (targets.length < cells.length) this.select(cursor);
    const content = describeContent(this.#puzzle, this.#state.cells[cursor]);
    const markup = describeMarkup(this.#puzzle, this.#state.markup[cursor]);
    announce(markup ? `${content}, ${markup}` : content);
    if (targets.length === 1) return;
    announce(ngettext("{count} cell selected", "{count} cells selected", targets.length));
  }

  /** @param {Mode} mode */
  #switchMode(mode) {
    this.#setMode(this.#mode === mode ? "height" : mode);
  }

  /** @param {Mode} mode */
  #setMode(mode) {
    if ([mode, this.#mode].includes("colour")) this.#pickedHeight = null;
    const sentences = {
      height: this.#mode === "note" ? gettext("Notes off") : gettext("Entering heights"),
      note: gettext("Notes on"),
      corner: gettext("Corner marks on"),
      colour: gettext("Colours on"),
    };
    announce(sentences[mode]);
    this.#mode = mode;
    this.draw();
  }

  /** @param {"try" | "keep" | "discard"} type */
  #trial(type) {
    if (this.#display.readOnly) return;
    const number = this.#openTrials;
    if (type === "try" && number === MAX_TRIALS) {
      return this.#ignore(gettext("Trials nest nine deep at most. Keep or discard one first."));
    }
    if (!this.#move({ type })) return this.#ignore(gettext("You have no trial open."));
    const sentences = {
      try: gettext("Trial {number} is open", { number: number + 1 }),
      keep: gettext("Trial {number} kept", { number }),
      discard: gettext("Trial {number} discarded", { number }),
    };
    announce(sentences[type]);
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
    const after = play(this.#puzzle, this.#state, this.#seat, move);
    if (after === this.#state) return false;
    if (!after.undo.at(-1)?.length && !after.undo_extras.at(-1)) return false;
    this.#state = after; // the next key may come before the next `draw`
    this.#handlers.onMove(move);
    return true;
  }
}

/**
 * What a digit may mean for these cells. The first of the moves that changes something is made.
 * @param {number[]} targets @param {number} digit 0 erases
 * @param {Mode} mode @param {boolean} clear_notes @returns {Move[]}
 */
function movesFor(targets, digit, mode, clear_notes) {
  const [cells, [cell], single, height] = [targets.join(), targets, targets.length === 1, digit];
  /** @type {Move} */
  const uncolour = { type: "colour", cells, colour: 0 };
  /** @type {Move} */
  const set = { type: "set", cell, height, clear_notes };
  if (mode === "colour") return [{ ...uncolour, colour: digit }, uncolour];
  if (!digit) {
    // Erase takes one layer at a time, and the colour last.
    /** @type {Move[]} */
    const layers = [single ? set : { type: "erase", cells }, uncolour];
    return mode === "corner" ? [{ type: "erase", cells, only_corners: true }, ...layers] : layers;
  }
  if (mode === "height") return [set];
  // A mark goes on wherever it is missing, and comes off only once every cell has it.
  const corner = mode === "corner";
  return [true, false].map((on) =>
    single && !corner
      ? { type: "note", cell, height, on }
      : { type: "mark", cells, height, on, corner },
  );
}
