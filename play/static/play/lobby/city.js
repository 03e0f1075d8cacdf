// A solved grid drawn as a city at night, which teaches the rule: a clue lights what it sees.

import { setText, svgEl } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";
import { range } from "../rules/geometry.js";
import { seen, visible } from "../rules/rules.js";

const [ACROSS, DOWN] = [50, 28]; // how far one lot moves a point on the screen
const HALF = 0.3; // of a tower's width, in lots
const TRIES = 400;

/** @typedef {[row: number, column: number, up?: number]} Point */

/** @param {Point} point */
const project = ([row, column, up = 0]) => [(column - row) * ACROSS, (column + row) * DOWN - up];

/** @param {Point[]} corners */
const outline = (...corners) => `M${corners.map(project).join("L")}z`;

/** @param {Element} svg @param {Element} caption @param {number} size @param {boolean} boxed */
export function drawCity(svg, caption, size, boxed) {
  const box = boxed ? [size / 3, 3] : [1, size];
  const grid = exampleGrid(size, box, boxed);
  const floor = 16 + 28 / size;
  const towers = grid.map((heights, r) => heights.map((h, c) => tower(r, c, h, floor)));
  const lots = range(size * size).map((cell) => {
    const [r, c] = [Math.floor(cell / size), cell % size];
    const shaded = boxed && (Math.floor(r / box[0]) + Math.floor(c / box[1])) % 2;
    return svgEl("path", { class: shaded ? "lot shaded" : "lot", d: square(r, c, 0.47) });
  });

  // The clues of the two sides that face us, each with its line from near to far.
  const inward = range(size).reverse();
  const clues = range(size).flatMap((at) => [
    clue(
      [at, size + 0.15],
      inward.map((c) => [at, c]),
    ),
    clue(
      [size + 0.15, at],
      inward.map((r) => [r, at]),
    ),
  ]);

  /** @param {Point} where @param {number[][]} line */
  function clue(where, line) {
    const heights = line.map(([r, c]) => grid[r][c]);
    const [x, y] = project(where);
    const face = [svgEl("circle", { r: 15 + size / 2 }), svgEl("text", {}, String(seen(heights)))];
    const element = svgEl("g", { class: "city-clue", transform: `translate(${x} ${y})` }, ...face);
    const look = () => {
      for (const part of svg.querySelectorAll("[data-look]")) part.removeAttribute("data-look");
      element.setAttribute("data-look", "from");
      const [lit, [nearRow, nearColumn]] = [visible(heights), line[0]];
      for (const [r, row] of towers.entries()) {
        for (const [c, each] of row.entries()) {
          const depth = line.findIndex((lot) => lot[0] === r && lot[1] === c);
          const inTheWay = r > nearRow || c > nearColumn;
          if (depth >= 0) each.setAttribute("data-look", lit[depth] ? "seen" : "hidden");
          else if (inTheWay) each.setAttribute("data-look", "past");
          if (depth >= 0) lots[r * size + c].setAttribute("data-look", "along");
        }
      }
      setText(
        caption,
        ngettext(
          "This clue sees {count} building: the tallest hides all the rest.",
          "This clue sees {count} buildings: taller ones hide shorter ones.",
          seen(heights),
        ),
      );
    };
    element.addEventListener("pointerenter", look);
    return { element, look };
  }

  const reach = (size + 0.7) * ACROSS;
  const top = Math.min(
    ...grid.flatMap((row, r) => row.map((h, c) => (r + c - 1) * DOWN - h * floor)),
  );
  const bottom = (2 * size - 0.1) * DOWN;
  svg.setAttribute("viewBox", [-reach, top, 2 * reach, bottom - top].join(" "));
  svg.replaceChildren(...lots, ...towers.flat(), ...clues.map(({ element }) => element));
  clues[2 * size - 2].look();
}

/** @param {number} r @param {number} c @param {number} half @param {number} [up] */
function square(r, c, half, up = 0) {
  const [near, far, right, left] = [r + half, r - half, c + half, c - half];
  return outline([far, left, up], [far, right, up], [near, right, up], [near, left, up]);
}

/** @param {number} r @param {number} c @param {number} height @param {number} floor */
function tower(r, c, height, floor) {
  /** The same rectangle on each of the two walls that show.
   * @param {number} from @param {number} to @param {number} low @param {number} high */
  const panes = (from, to, low, high) => [
    outline(
      [r + HALF, c + from, low],
      [r + HALF, c + to, low],
      [r + HALF, c + to, high],
      [r + HALF, c + from, high],
    ),
    outline(
      [r + from, c + HALF, low],
      [r + to, c + HALF, low],
      [r + to, c + HALF, high],
      [r + from, c + HALF, high],
    ),
  ];
  const [left, right] = panes(-HALF, HALF, 0, height * floor);
  const windows = range(height).flatMap((level) =>
    [-0.2, 0.05].flatMap((from) =>
      panes(from, from + 0.15, (level + 0.25) * floor, (level + 0.7) * floor),
    ),
  );
  const [x, y] = project([r, c, height * floor]);
  const element = svgEl(
    "g",
    { class: "tower" },
    svgEl("path", { class: "left", d: left }),
    svgEl("path", { class: "right", d: right }),
    svgEl("path", { class: "windows", d: windows.join("") }),
    svgEl("path", { class: "roof", d: square(r, c, HALF, height * floor) }),
    svgEl("text", { x, y }, String(height)),
  );
  element.style.setProperty("--order", String(r + c));
  return element;
}

/**
 * A valid grid whose front row makes a clear example, and whose near towers hide little.
 * @param {number} size @param {number[]} box @param {boolean} boxed
 */
function exampleGrid(size, [boxRows, boxColumns], boxed) {
  const shuffled = () =>
    range(size)
      .map((value) => [Math.random(), value])
      .sort(([a], [b]) => a - b)
      .map(([, value]) => value);
  const drafts = range(TRIES).map(() => {
    const heights = shuffled();
    const [rows, columns] = boxed ? [range(size), range(size)] : [shuffled(), shuffled()];
    const shift = (/** @type {number} */ r) => (r % boxRows) * boxColumns + Math.floor(r / boxRows);
    const grid = rows.map((r) => columns.map((c) => heights[(shift(r) + c) % size] + 1));
    const front = seen([...grid[size - 1]].reverse());
    const side = seen(grid.map((row) => row[size - 1]).reverse());
    return {
      grid,
      merit: side - 3 * Math.abs(front - Math.ceil(size / 2)) - grid[size - 1][size - 1],
    };
  });
  return drafts.sort((a, b) => b.merit - a.merit)[0].grid;
}
