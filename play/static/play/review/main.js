// A finished game's page. The replay works at once, and the review joins it when it is ready.

/** @import { Puzzle } from "../types.js" */
/** @import { Played } from "./playback.js" */
/** @import { Report } from "./report.js" */
import { fetchInto } from "../learn/fetching.js";
import { byId, setAttributes } from "../lib/dom.js";
import { colourOf } from "../lib/format.js";
import { Axis } from "./axis.js";
import { Chart } from "./chart.js";
import { Controls } from "./controls.js";
import { markChart, mountEngine, mountReport } from "./report.js";
import { Solve } from "./solve.js";
import { Tile } from "./wall.js";

/**
 * @type {{puzzle: Puzzle, duration: number, focus: number, moves: Record<string, Played[]>,
 *   names: [number, string][], review: string}}
 */
const { puzzle, duration, focus, moves, names, review } = JSON.parse(
  byId("replay-data").textContent ?? "",
);
const all = (/** @type {string} */ selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
const timesOf = (/** @type {Played[]} */ played) => played.map(({ time }) => time);

const times = timesOf(Object.values(moves).flat()).sort((a, b) => a - b);
const axis = new Axis(times, duration);
const solve = new Solve(puzzle, moves[focus], new Map(names));
const tiles = all("[data-stream]").map((li) => new Tile(li, puzzle, moves[`${li.dataset.stream}`]));
const chart = new Chart(axis);
for (const { playback } of tiles) chart.plot(playback, "rival");
chart.plot(solve.playback, "own");
for (const name of all("#partners li")) {
  setAttributes(name, { "data-colour": colourOf(Number(name.dataset.seat)) });
}

/** @type {((time: number) => void) | null} */
let showEngine = null;
const controls = new Controls(axis, timesOf(moves[focus]), (time, stepped) => {
  solve.show(time, stepped);
  for (const tile of tiles) tile.show(time);
  showEngine?.(time);
});
controls.seek(Number(/^#t=(\d+)$/.exec(location.hash)?.[1] ?? 0));

// On a phone, the controls start out on top of the board that they move.
byId("play").addEventListener("click", () => {
  if (!tiles.length) byId("solve").scrollIntoView({ block: "nearest" });
});

// Going to another racer's board keeps the place in the race.
for (const way of all("[data-keeps-time]")) {
  const attribute = way instanceof HTMLFormElement ? "action" : "href";
  const address = way.getAttribute(attribute) ?? location.pathname;
  const keep = () => way.setAttribute(attribute, `${address}#t=${Math.round(controls.time)}`);
  way.addEventListener(attribute === "action" ? "submit" : "click", keep);
}

const report = /** @type {Report} */ (await fetchInto(review, byId("brief")));
showEngine = mountEngine(report, puzzle);
showEngine(controls.time);
solve.judge(report);
markChart(report, chart, solve.playback, duration);
mountReport(report, puzzle, (time) => {
  controls.seek(time);
  byId("solve-title").scrollIntoView();
  controls.focus();
});
