// Painting regions: by dragging a brush over the cells, or by typing a region's letter in one.

/** @import { Grid } from "./grid.js" */
import { REGION_LETTERS, showRegion } from "./plots.js";
import { gettext } from "./words.js";

export class Painter {
  #grid;
  #brushes;
  #changed;
  #count = 0;
  /** The region that the pointer paints, or 0 if it picks a cell to type in. */
  #brush = 0;

  /** @param {Grid} grid @param {HTMLElement} brushes @param {() => void} changed */
  constructor(grid, brushes, changed) {
    this.#grid = grid;
    this.#brushes = brushes;
    this.#changed = changed;
    const { element } = grid;
    element.addEventListener("pointerdown", (event) => {
      if (event.button === 0 && this.#paintAt(event)) element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
      if (element.hasPointerCapture(event.pointerId)) this.#paintAt(event);
    });
    element.addEventListener("lostpointercapture", changed); // a stroke is undone as a whole
    element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Offers a brush for each of this many regions. @param {number} count */
  offer(count) {
    if (count === this.#count) return;
    this.#count = count;
    this.#brushes.hidden = count === 0;
    const choices = Array.from({ length: count + 1 }, (_, region) => this.#choice(region));
    this.#brushes.lastElementChild?.replaceChildren(...choices);
    this.takeUp(0);
  }

  /** @param {number} region */
  takeUp(region) {
    this.#brush = region;
    this.#brushes.querySelectorAll("input")[region].checked = true;
    this.#grid.element.classList.toggle("painting", region > 0);
  }

  /** @param {number} region */
  #choice(region) {
    const [label, face] = [document.createElement("label"), document.createElement("span")];
    const radio = Object.assign(document.createElement("input"), { type: "radio", name: "brush" });
    radio.addEventListener("input", (event) => {
      event.stopPropagation(); // it changes nothing that would be saved
      this.takeUp(region);
    });
    showRegion(face, region);
    if (region) radio.ariaLabel = gettext("Region {letter}", { letter: REGION_LETTERS[region] });
    else face.textContent = gettext("Numbers");
    label.append(radio, face);
    return label;
  }

  /** @param {PointerEvent} event @returns whether it is over a cell, with a brush */
  #paintAt({ clientX, clientY }) {
    const over = document.elementFromPoint(clientX, clientY);
    const cell = this.#grid.plots.indexOf(/** @type {HTMLElement} */ (over));
    if (cell >= 0) this.#grid.paint(cell, this.#brush);
    return cell >= 0;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const cell = this.#grid.cells.indexOf(/** @type {HTMLInputElement} */ (event.target));
    const region =
      event.key === " " ? this.#brush : REGION_LETTERS.indexOf(event.key.toUpperCase());
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (cell < 0 || region < 1 || region > this.#count || isShortcut) return;
    event.preventDefault();
    this.#grid.paint(cell, region);
    this.#changed();
  }
}
