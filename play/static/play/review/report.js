// The review, which play/review/report.py writes, and the engine's board beside the replay.

/** @import { Scene } from "../learn/walkthrough.js" */
/** @import { Puzzle } from "../types.js" */
/** @import { Chart } from "./chart.js" */
/** @import { Playback } from "./playback.js" */
import { plainScreen } from "../learn/stepper.js";
import { Walkthrough } from "../learn/walkthrough.js";
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { wrongCells } from "./playback.js";

/**
 * @typedef {object} Turn
 * @property {number} start
 * @property {number} end
 * @property {number | null} cell
 * @property {boolean} stalled
 * @property {boolean} guess
 * @property {string} verdict
 * @property {Scene[]} scenes
 *
 * @typedef {object} Report
 * @property {string} brief HTML from the server's templates, as is `html`
 * @property {string} html
 * @property {number[]} solution
 * @property {{scenes: Scene[], opening: number}[]} moments
 * @property {Scene[]} path
 * @property {Turn[]} turns
 */

/** @param {Report} report @param {Puzzle} puzzle @param {(time: number) => void} watch */
export function mountReport(report, puzzle, watch) {
  const page = byId("report");
  byId("brief").innerHTML = report.brief;
  page.innerHTML = report.html;
  page.querySelectorAll("[data-moment]").forEach((place, index) => {
    const { scenes, opening } = report.moments[index];
    const label = place.getAttribute("data-label") ?? "";
    new Walkthrough(place, puzzle, { label, linked: true }).show(scenes, opening);
  });
  const label = gettext("The engine’s solve, step by step");
  new Walkthrough(byId("path"), puzzle, { label, linked: true }).show(report.path);
  for (const button of page.querySelectorAll("[data-seek]")) {
    button.addEventListener("click", () => watch(Number(button.getAttribute("data-seek"))));
  }
}

/** @param {Report} report @param {Chart} chart @param {Playback} playback @param {number} duration */
export function markChart({ turns, solution }, chart, playback, duration) {
  for (const { stalled, guess, start, end } of turns) {
    if (stalled) chart.band("stall", start, end);
    if (guess) chart.guess(end);
  }
  const states = playback.trace(({ cells }) => Math.sign(wrongCells(cells, solution).length));
  states.forEach(([time, wrong], index) => {
    if (wrong) chart.band("mistake", time, states[index + 1]?.[0] ?? duration);
  });
}

/** @param {Report} report @param {Puzzle} puzzle @returns {(time: number) => void} */
export function mountEngine({ turns, solution }, puzzle) {
  const label = gettext("The easiest way on");
  const walkthrough = new Walkthrough(byId("engine"), puzzle, { label, linked: true });
  const screens = [plainScreen(gettext("Every cell has been found."))];
  const done = [{ title: gettext("Nothing left"), screens, heights: solution, notes: [] }];
  /** @type {Scene[] | null} */
  let shown = null;
  return (time) => {
    const scenes = turns.find(({ end, cell }) => end > time || cell === null)?.scenes ?? done;
    if (scenes !== shown) walkthrough.show(scenes);
    shown = scenes;
  };
}
