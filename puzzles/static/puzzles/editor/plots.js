// What is drawn over the cells: the walls of boxes and regions, diagonals, and each region's letter.

/** @import { State } from "./state.js" */
import { rulesOf } from "./state.js";

/** Regions count from 1. */
export const REGION_LETTERS = ["", ..."ABCDEFGHI"];

/** @param {HTMLElement[]} plots one for each cell @param {State} state */
export function drawPlots(plots, state) {
  const { size, boxes, diagonals } = rulesOf(state);
  /** @param {number} cell */
  const areaOf = (cell) =>
    state.regions[cell] ?? boxes.findIndex(({ cells }) => cells.includes(cell));
  for (const [cell, plot] of plots.entries()) {
    const [row, column] = [Math.floor(cell / size), cell % size];
    const classes = {
      top: row === 0 || areaOf(cell - size) !== areaOf(cell),
      left: column === 0 || areaOf(cell - 1) !== areaOf(cell),
      bottom: row === size - 1,
      right: column === size - 1,
      falling: diagonals[0]?.cells.includes(cell) ?? false,
      rising: diagonals[1]?.cells.includes(cell) ?? false,
    };
    for (const [name, isOn] of Object.entries(classes)) plot.classList.toggle(name, isOn);
    showRegion(plot, Number(state.regions[cell] ?? 0));
  }
}

/** Gives an element a region's letter and colour. @param {HTMLElement} element @param {number} region */
export function showRegion(element, region) {
  element.textContent = REGION_LETTERS[region];
  element.classList.toggle("painted", region > 0);
  element.style.setProperty("--region", String(region));
}
