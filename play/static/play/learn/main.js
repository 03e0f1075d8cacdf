// The pages under /learn/. Each part mounts if the page has a place for it.

/** @import { Puzzle } from "../frames.js" */
/** @import { Scene } from "./walkthrough.js" */
import { el } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { mountDrill } from "./drill.js";
import { fetchInto } from "./fetching.js";
import { recordOf } from "./record.js";
import { mountLine, mountSample } from "./sample.js";
import { Walkthrough } from "./walkthrough.js";

/** @param {string} selector @param {(place: HTMLElement) => void} mount */
function each(selector, mount) {
  for (const place of document.querySelectorAll(selector)) {
    if (place instanceof HTMLElement) mount(place);
  }
}

/** @param {HTMLElement} place */
async function mountExample(place) {
  const { puzzle, scenes } = /** @type {{puzzle: Puzzle, scenes: Scene[]}} */ (
    await fetchInto(place.dataset.example ?? "", place)
  );
  new Walkthrough(place, puzzle, { label: gettext("Example, step by step") }).show(scenes, 1);
  if (place.hasAttribute("data-with-rules")) {
    place.append(el("p", { class: "rule muted small" }, puzzle.rules.sentence));
  }
}

/** @param {HTMLElement} link */
function mountRecord(link) {
  const { found } = recordOf(link.dataset.technique ?? "");
  const text = ngettext("Found {count} time", "Found {count} times", found);
  if (found) link.append(el("span", { class: "badge success" }, text));
}

each("[data-sample]", mountSample);
each("[data-line]", mountLine);
each("[data-example]", mountExample);
each(".ladder [data-technique]", mountRecord);
each("#drill", mountDrill);
