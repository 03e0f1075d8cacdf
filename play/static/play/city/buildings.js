// What stands on a lot. Each is drawn once, flat, and a new pose only changes its transforms.

/** @import { Camera } from "./camera.js" */
import { setAttributes, svgEl } from "../lib/dom.js";
import { range } from "../rules/geometry.js";

const HALF = 0.28; // of a tower's width, in lots
const PLATE = { x: -23, y: -19, width: 46, height: 38, rx: 6 }; // behind a number on a wall

/**
 * @typedef {object} Building
 * @property {SVGElement} element
 * @property {(camera: Camera, x: number, y: number, grown: number) => void} place `grown` runs
 *   from 0, flat on its lot, to 1
 */

/** Darkens the foot of each wall, which sets a tower off from those behind it. */
export function duskGradient() {
  return svgEl(
    "linearGradient",
    { id: "city-dusk", x2: 0, y2: 1 },
    svgEl("stop", { "stop-color": "#120f38", "stop-opacity": 0.6 }),
    svgEl("stop", { offset: 0.85, "stop-color": "#120f38", "stop-opacity": 0 }),
  );
}

/**
 * @param {number} cell @param {number} height @param {number} hue
 * @param {number} storey a floor's height, in lots @returns {Building}
 */
export function tower(cell, height, hue, storey) {
  const [side, front] = [wall("side", height, 2 * cell), wall("front", height, 2 * cell + 1)];
  const roof = svgEl("rect", { class: "roof", x: -1, y: -1, width: 2, height: 2 });
  const number = svgEl(
    "g",
    {},
    svgEl("rect", { class: "plate", ...PLATE }),
    svgEl("text", {}, String(height)),
  );
  const element = svgEl("g", { class: "tower", "data-lot": cell }, side, front, roof, number);
  element.style.setProperty("--hue", String(hue));
  return {
    element,
    place(camera, x, y, grown) {
      const [east, south] = [camera.toward.x, camera.toward.y].map((to) => (to < 0 ? -HALF : HALF));
      const [up, top] = [[0, 0, storey * grown], height * storey * grown];
      side.setAttribute("transform", camera.plane([x + east, y - HALF], [0, 2 * HALF], up));
      front.setAttribute("transform", camera.plane([x - HALF, y + south], [2 * HALF, 0], up));
      roof.setAttribute("transform", camera.plane([x, y, top], [HALF, 0], [0, HALF]));
      // From the street no roof shows, so the number comes down to the top floor.
      const at = camera.project(x, y, top - (camera.pose.street * storey) / 2);
      number.setAttribute("transform", `translate(${at})`);
    },
  };
}

/** One unit wide, and a unit high for each floor.
 * @param {string} kind @param {number} height @param {number} seed picks who is still awake */
function wall(kind, height, seed) {
  const panes = range(2 * height).map(
    (n) => `M${n % 2 ? 0.57 : 0.17} ${(n >> 1) + 0.24}h.26v.48h-.26z`,
  );
  const awake = panes.filter((_, n) => Math.sin(seed * 91.7 + n * n * 12.9 + n) > 0.1);
  return svgEl(
    "g",
    { class: kind },
    svgEl("rect", { width: 1, height }),
    svgEl("rect", { width: 1, height, fill: "url(#city-dusk)", class: "dusk" }),
    svgEl("path", { class: "windows", d: panes.join("") }),
    svgEl("path", { class: "awake", d: awake.join("") }),
  );
}

/** A tree on a lawn. It is lower than any building, since it hides nothing.
 * @param {number} cell @param {number} storey @returns {Building} */
export function tree(cell, storey) {
  const lawn = svgEl("rect", { class: "lawn", x: -1, y: -1, width: 2, height: 2, rx: 0.4 });
  const crown = svgEl(
    "g",
    {},
    svgEl("path", { class: "trunk", d: "M-6 0l2-40h8l2 40z" }),
    ...[
      [20, -46, 22],
      [-20, -48, 22],
      [0, -72, 26],
      [-8, -76, 12],
    ].map(([cx, cy, r], shade) => svgEl("circle", { class: `leaves-${shade}`, cx, cy, r })),
  );
  const element = svgEl("g", { class: "tree", "data-lot": cell }, lawn, crown);
  return {
    element,
    place(camera, x, y, grown) {
      const scale = grown * (0.75 + camera.pose.street * (storey * 0.6 - 0.75));
      setAttributes(lawn, { transform: camera.plane([x, y], [0.4, 0], [0, 0.4]) });
      setAttributes(crown, {
        transform: `translate(${camera.project(x, y)}) scale(${scale})`,
      });
    },
  };
}
