// A board that steps through some reasoning, a screen at a time. puzzles/engine/scenes.py makes
// the scenes. Link play/board/board.css, and what stepper.js needs.

/** @import { Puzzle, Screen } from "../types.js" */
import { Board } from "../board/board.js";
import { spotlightOf } from "../board/screens.js";
import { el } from "../lib/dom.js";
import { sitePath } from "../lib/paths.js";
import { cellsOf } from "../state/board.js";
import { Stepper } from "./stepper.js";

/** @typedef {{title: string, heights: number[], notes: number[], screens: Screen[]}} Scene */

export class Walkthrough {
  /** The scene that each screen belongs to. @type {Scene[]} */
  #scenes = [];
  #linked;
  #stepper;

  /**
   * @param {Element} container @param {Puzzle} puzzle
   * @param {{label: string, linked?: boolean}} options `linked` links each step to its lesson
   */
  constructor(container, puzzle, { label, linked = false }) {
    const picture = el("div", { class: "picture" });
    const board = new Board(picture, puzzle, { label });
    this.#linked = linked;
    this.#stepper = new Stepper(puzzle, ({ screen }, index) => {
      const { heights, notes } = this.#scenes[index];
      board.draw({
        cells: cellsOf(heights, notes),
        marking: false,
        spotlight: spotlightOf(screen),
      });
    });
    const attributes = { class: "walkthrough", role: "group", "aria-label": label };
    container.replaceChildren(el("div", attributes, picture, ...this.#stepper.elements));
  }

  /** @param {Scene[]} scenes @param {number} [opening] the scene to start at */
  show(scenes, opening = 0) {
    this.#scenes = scenes.flatMap((scene) => scene.screens.map(() => scene));
    const pages = scenes.flatMap(({ title, screens }) =>
      screens.map((screen) => {
        const href =
          this.#linked && screen.technique ? sitePath(`/learn/${screen.technique}/`) : undefined;
        return { screen, title, href };
      }),
    );
    this.#stepper.show(pages, this.#scenes.indexOf(scenes[opening]));
  }

  focus() {
    this.#stepper.focus();
  }
}
