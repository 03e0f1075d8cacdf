// The board under review, with a caption for its latest move.

/** @import { Puzzle } from "../types.js" */
/** @import { Played } from "./playback.js" */
/** @import { Report } from "./report.js" */
import { Board } from "../board/board.js";
import { annotate } from "../learn/walkthrough.js";
import { announce } from "../lib/announce.js";
import { byId, el } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { geometry } from "../rules/geometry.js";
import { Playback, wrongCells } from "./playback.js";

export class Solve {
  #puzzle;
  #names;
  #board;
  /** @type {Report | null} */
  #report = null;

  /** @param {Puzzle} puzzle @param {Played[]} moves @param {Map<number, string>} names */
  constructor(puzzle, moves, names) {
    this.#puzzle = puzzle;
    this.#names = names;
    this.playback = new Playback(puzzle.givens, moves);
    this.#board = new Board(byId("solve"), puzzle, { label: gettext("The board at this time") });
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
    if (aloud) announce(byId("caption").textContent ?? "");
  }

  #draw() {
    const { cells, last } = this.playback;
    const { hint, changes = [], cause = "" } = last ?? {};
    const touched = ["set", "note"].includes(cause) ? [changes[0][0]] : [];
    const spotlight = hint && { ...hint, targets: hint.edits.map(([cell]) => cell) };
    this.#board.draw({ cells, spotlight, authors: this.#names });
    const wrong = this.#report ? wrongCells(cells, this.#report.solution) : [];
    annotate(this.#board, { wrong });
    this.#board.cells.forEach((cell, i) => {
      cell.toggleAttribute("data-latest", touched.includes(i));
    });
    if (!last) return byId("caption").replaceChildren(gettext("Before the first move."));
    const who = [formatTime(last.time), this.#names.get(last.seat)].filter(Boolean).join(" · ");
    const verdict = el("span", { class: "muted" }, this.#verdict(last, touched[0], wrong));
    byId("caption").replaceChildren(el("b", {}, who), " ", this.#describe(last), " ", verdict);
  }

  /** @param {Played} move @param {number | undefined} cell @param {number[]} wrong */
  #verdict({ time, cause }, cell, wrong) {
    if (cause !== "set" || cell === undefined) return "";
    if (wrong.includes(cell)) return gettext("A wrong height");
    const turn = this.#report?.turns.find((each) => each.cell === cell && each.end === time);
    return turn?.verdict ?? "";
  }

  /** @param {Played} move */
  #describe({ cause, changes = [], hint }) {
    if (hint) return gettext("Hint: {text}", { text: hint.text });
    const [cell, [height]] = changes[0];
    const values = { cell: geometry(this.#puzzle).cellName(cell), height };
    /** @type {Record<string, string>} */
    const texts = {
      set: height
        ? gettext("Entered {height} in {cell}.", values)
        : gettext("Emptied {cell}.", values),
      note: gettext("Changed a note in {cell}.", values),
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
