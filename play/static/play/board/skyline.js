// A line seen from the side, with the buildings that its clue sees lit. Link play/board/skyline.css.

import { el, icon, setProperties } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { seen, visible } from "../rules/rules.js";
import { drawn } from "./park.js";

const EYE =
  "M2 12s4-6 10-6 10 6 10 6-4 6-10 6-10-6-10-6zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z";

/**
 * @param {number[]} heights nearest first, with 0 for an empty lot
 * @param {boolean} [fromRight] puts the viewer on the right
 * @param {number} [park] the symbol of a park
 */
export function skyline(heights, fromRight = false, park = Number.NaN) {
  const lit = visible(heights, park);
  const buildings = heights.map((height, depth) => {
    const kind = lit[depth] ? "building seen" : "building";
    const isBuilt = height > 0 && height !== park;
    const building = el(
      "span",
      { class: isBuilt ? kind : "lot" },
      height ? drawn({ park }, height) : "?",
    );
    setProperties(building, { height: isBuilt ? height : 0 });
    return building;
  });
  const names = heights.map((each) => (each === park ? gettext("park") : each || gettext("empty")));
  const values = { heights: names.join(", ") };
  const label = ngettext(
    "From the clue: {heights}. {count} building is seen.",
    "From the clue: {heights}. {count} buildings are seen.",
    seen(heights, park),
    values,
  );
  const attributes = {
    class: "skyline",
    role: "img",
    "aria-label": label,
    "data-from-right": fromRight,
  };
  const element = el("div", attributes, icon(EYE), ...buildings);
  setProperties(element, { size: heights.length });
  return element;
}
