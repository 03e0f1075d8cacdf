// The rules on a live board: a solved puzzle whose clues show their view, which can be played too.

/** @import { Puzzle } from "../frames.js" */
import { Board } from "../board/board.js";
import { Practice } from "../board/practice.js";
import { skyline } from "../board/skyline.js";
import { button, el } from "../lib/dom.js";
import { gettext, interpolate, joined, ngettext } from "../lib/i18n.js";
import { geometry } from "../rules/geometry.js";
import { faults, readings, seen } from "../rules/rules.js";
import { symbolsOf } from "../rules/symbols.js";
import { cellsOf, heightsOf } from "../state/board.js";
import { fetchInto } from "./fetching.js";

/** @param {HTMLElement} place */
export async function mountSample(place) {
  const { sample = "", label } = place.dataset;
  const { puzzle, solution } = /** @type {{puzzle: Puzzle, solution: number[]}} */ (
    await fetchInto(sample, place)
  );
  const [solved, open] = [el("div"), el("div", { hidden: true })];
  const view = el("div", { class: "clue-view", "aria-live": "polite" });
  const board = new Board(solved, puzzle, { label, onClue: lookAlong });
  const practice = new Practice(open, puzzle, { label, onClue: lookAlong, onChange: draw });
  const swap = button("", () => {
    [solved.hidden, open.hidden] = [open.hidden, solved.hidden];
    draw();
  });
  const [{ park }, shape] = [symbolsOf(puzzle), geometry(puzzle)];
  const lineOf = (/** @type {number[]} */ grid, /** @type {number} */ slot) =>
    shape.sightlines[slot].map((cell) => grid[cell]);
  // A clue that sees three has both seen and hidden buildings to show.
  const dullness = puzzle.clues.map((_, slot) => Math.abs(seen(lineOf(solution, slot), park) - 3));
  let clue = dullness.lastIndexOf(Math.min(...dullness));

  /** @param {number} slot */
  function lookAlong(slot) {
    clue = slot;
    draw();
  }

  function draw() {
    const playing = Boolean(solved.hidden);
    const grid = playing ? heightsOf(practice.state.cells) : solution;
    const heights = lineOf(grid, clue);
    board.draw({ cells: cellsOf(solution), clue, towers: true, marking: false });
    swap.textContent = playing ? gettext("Show the solution") : gettext("Empty it, and try");
    const words = el("p", {}, playing ? progress(grid, heights) : sight(heights));
    view.replaceChildren(skyline(heights, clue >= 3 * puzzle.size, park), words);
  }

  /** @param {number[]} heights */
  function sight(heights) {
    const count = ngettext(
      "This clue sees {count} building.",
      "This clue sees {count} buildings.",
      seen(heights, park),
    );
    const text = puzzle.rules.readings ? reading(heights) : count;
    return joined([text, gettext("Tap another clue to look from there.")]);
  }

  /** @param {number[]} grid @param {number[]} heights */
  function progress(grid, heights) {
    if (grid.every(Boolean) && !faults(puzzle, grid).length) return gettext("Solved. Well done!");
    return joined([gettext("Look from {clue}.", { clue: shape.clueName(clue) }), reading(heights)]);
  }

  /** What the clue wants and what it sees, in the words of its kind. @param {number[]} heights */
  function reading(heights) {
    const { rules, clues } = puzzle;
    const values = { ...Object(readings(puzzle, heights)), wanted: clues[clue] };
    return interpolate(heights.every(Boolean) ? rules.progress_when_full : rules.progress, values);
  }

  place.replaceChildren(el("div", { class: "sample" }, solved, open, view, swap));
  draw();
}

/** One line from the side, with the clue that each end would have. @param {HTMLElement} place */
export function mountLine(place) {
  const heights = Array.from(place.dataset.line ?? "", Number);
  const clue = (/** @type {number} */ count) => el("b", { "aria-hidden": "true" }, String(count));
  place.append(clue(seen(heights)), skyline(heights), clue(seen([...heights].reverse())));
}
