// The solving path in the puzzle editor, on the board that players see. The editor belongs to a
// lower layer, so it sends an event instead of importing this.

import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { Walkthrough } from "./walkthrough.js";

const place = byId("path");
place.addEventListener("inspected", (event) => {
  const { puzzle, scenes } = /** @type {CustomEvent} */ (event).detail;
  new Walkthrough(place, puzzle, { label: gettext("The solve, step by step") }).show(scenes);
});
