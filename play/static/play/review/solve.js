// The board under review, with a caption for its latest move.

/** @import { Hint, Puzzle, Screen } from "../types.js" */
/** @import { Played } from "./playback.js" */
/** @import { Report } from "./report.js" */
import { Board } from "../board/board.js";
import { spotlightOf } from "../board/screens.js";
import { plainScreen, Stepper } from "../learn/stepper.js";
import { announce } from "../lib/announce.js";
import { byId, el, setAttributes } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { geometry } from "../rules/geometry.js";
import { symbolsOf } from "../rules/symbols.js";
import { Playback, wrongCells } from "./playback.js";

export class Solve {
  #puzzle;
  #names;
  #board;
  #hint;
  /** @type {Report | null} */
  #report = null;

  /** @param {Puzzle} puzzle @param {Played[]} moves @param {Map<number, string>} names */
  constructor(puzzle, moves, names) {
    this.#puzzle = puzzle;
    this.#names = names;
    this.#hint = new Stepper(puzzle, (page) => this.#drawBoard(page.screen));
    this.playback = new Playback(puzzle.givens, moves);
    this.#board = new Board(byId("solve"), puzzle, { label: gettext("The board at this time") });
    byId("hint").append(...this.#hint.elements);
    this.#draw();
  }

  /** From now on, wrong heights are marked. @param {Report} report */
  judge(report) {
    this.#report = report;
    this.#draw();
  }

  /** @param {number} time @param {boolean} aloud */
  show(time, aloud) {
    if (!this.playback.seek(time)) return;
    this.#draw();
    if (!aloud) return;
    announce(byId("caption").textContent ?? "");
    if (this.playback.last?.hint) this.#hint.announce();
  }

  #draw() {
    const { last } = this.playback;
    byId("hint").hidden = !last?.hint;
    if (last?.hint) this.#hint.show(argumentOf(last.hint).map((screen) => ({ screen })));
    else this.#drawBoard();
    if (!last) return byId("caption").replaceChildren(gettext("Before the first move."));
    const who = [formatTime(last.time), this.#names.get(last.seat)].filter(Boolean).join(" · ");
    const verdict = el("span", { class: "muted" }, this.#verdict(last));
    byId("caption").replaceChildren(el("b", {}, who), " ", this.#describe(last), " ", verdict);
  }

  /** @param {Screen} [screen] of the hint that is being read */
  #drawBoard(screen) {
    const { sheet, last } = this.playback;
    this.#board.draw({ ...sheet, spotlight: screen && spotlightOf(screen), authors: this.#names });
    const [wrong, latest] = [this.#wrongCells(), last && cellOf(last)];
    this.#board.cells.forEach((element, cell) => {
      setAttributes(element, {
        "data-latest": cell === latest,
        "data-wrong": wrong.includes(cell),
        "aria-description": wrong.includes(cell) && gettext("wrong"),
      });
    });
  }

  #wrongCells() {
    return this.#report ? wrongCells(this.playback.cells, this.#report.solution) : [];
  }

  /** @param {Played} move */
  #verdict(move) {
    const [{ time, cause }, cell] = [move, cellOf(move)];
    if (cause !== "set" || cell === undefined) return "";
    if (move.trials) return gettext("In a trial");
    if (this.#wrongCells().includes(cell)) return gettext("A mistake");
    const turn = this.#report?.turns.find((each) => each.cell === cell && each.end === time);
    return turn?.verdict ?? "";
  }

  /** @param {Played} move */
  #describe(move) {
    const { cause, changes = [], markup = [], hint } = move;
    if (hint) return gettext("Took a hint.");
    const [cell, height] = [cellOf(move) ?? 0, changes[0]?.[1][0] ?? 0];
    const count = new Set([...changes, ...markup].map(([each]) => each)).size;
    const values = { cell: geometry(this.#puzzle).cellName(cell), height };
    const entered =
      height === symbolsOf(this.#puzzle).park
        ? gettext("Entered a park in {cell}.", values)
        : gettext("Entered {height} in {cell}.", values);
    /** @type {Record<string, string>} */
    const texts = {
      set: height ? entered : gettext("Emptied {cell}.", values),
      note: gettext("Changed a note in {cell}.", values),
      mark: ngettext(
        "Changed a mark in {cell}.",
        "Changed a mark in {count} cells.",
        count,
        values,
      ),
      colour: ngettext(
        "Changed the colour of {cell}.",
        "Changed the colour of {count} cells.",
        count,
        values,
      ),
      erase: ngettext("Erased {cell}.", "Erased {count} cells.", count, values),
      try: gettext("Began a trial."),
      keep: gettext("Kept the trial."),
      discard: gettext("Discarded the trial."),
      fill_notes: gettext("Filled in the notes."),
      apply_hint: gettext("Applied the hint."),
      undo: gettext("Undid a move."),
      redo: gettext("Redid a move."),
      reset: gettext("Cleared the grid."),
      rewind: gettext("Went back to the last correct board."),
    };
    return texts[cause] ?? "";
  }
}

/** The cell that a move was made in, if it was made in one. @param {Played} move */
function cellOf({ cause, changes = [], markup = [] }) {
  const [first, second] = [...changes, ...markup].map(([cell]) => cell);
  const inOne = ["mark", "colour", "erase"].includes(cause) && (second ?? first) === first;
  return inOne || ["set", "note"].includes(cause) ? first : undefined;
}

/** A hint that release 0.1.0 stored has only its text. @param {Hint} hint @returns {Screen[]} */
function argumentOf({ stages, text, cells, slots }) {
  return stages?.argument ?? [{ ...plainScreen(text), cells, slots }];
}
