// A board to play on with no server, as in a lesson.
//
//   const practice = new Practice(container, puzzle, { cells, onChange: (state, move) => … });
//   practice.show({ spotlight: { targets: [3] } });     // any `Display` of editor.js
//   practice.move({ type: "set", cell: 3, height: 4 });
//   practice.state.cells

/** @import { BoardState, Content, Move, Puzzle } from "../types.js" */
/** @import { Display } from "./editor.js" */
import { el } from "../lib/dom.js";
import { cellsOf, newBoard, play } from "../state/board.js";
import { Editor } from "./editor.js";

export class Practice {
  #puzzle;
  #onChange;

  /**
   * @param {Element} container @param {Puzzle} puzzle
   * @param {object} [options]
   * @param {Content[]} [options.cells] the position to start from
   * @param {string} [options.label] the grid's name for screen readers
   * @param {(state: BoardState, move: Move) => void} [options.onChange]
   * @param {(slot: number) => void} [options.onClue]
   */
  constructor(container, puzzle, { cells, label, onChange, onClue } = {}) {
    this.#puzzle = puzzle;
    this.#onChange = onChange;
    this.state = newBoard(cells ?? cellsOf(puzzle.givens));
    const places = { board: el("div"), keypad: el("div"), tools: el("div", { class: "tools" }) };
    this.element = el("div", { class: "practice" }, ...Object.values(places));
    this.editor = new Editor(places, puzzle, { label, onClue, onMove: (move) => this.move(move) });
    this.element.addEventListener("keydown", (event) => this.editor.handleKey(event));
    container.append(this.element);
    this.editor.draw(this.state);
  }

  /** @param {Move} move */
  move(move) {
    this.state = play(this.#puzzle, this.state, 1, move);
    this.editor.draw(this.state);
    this.#onChange?.(this.state, move);
  }

  /** @param {Display} display */
  show(display) {
    this.editor.draw(this.state, display);
  }
}
