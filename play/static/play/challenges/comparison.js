// Two solves of one puzzle on one clock, and then the engine's account of where each gained time.

/** @import { Puzzle } from "../types.js" */
/** @import { Played } from "../review/playback.js" */
import { fetchInto } from "../learn/fetching.js";
import { byId } from "../lib/dom.js";
import { Axis } from "../review/axis.js";
import { Chart } from "../review/chart.js";
import { Controls } from "../review/controls.js";
import { Tile } from "../review/wall.js";

/** @type {{puzzle: Puzzle, duration: number, moves: Played[][]}} */
const { puzzle, duration, moves } = JSON.parse(byId("replay-data").textContent ?? "");

const times = moves.flatMap((played) => played.map(({ time }) => time)).sort((a, b) => a - b);
const axis = new Axis(times, duration);
const places = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".duel > li")]);
const tiles = places.map((place, side) => new Tile(place, puzzle, moves[side]));
const chart = new Chart(axis);
chart.plot(tiles[0].playback, "rival");
chart.plot(tiles[1].playback, "own");
new Controls(axis, times, (time) => {
  for (const tile of tiles) tile.show(time);
}).seek(0);

const gains = byId("gains");
const { html } = /** @type {{html: string}} */ (await fetchInto(`${gains.dataset.source}`, gains));
gains.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
