import { el } from "./dom.js";

const LINES_KEPT = 6;

// Made on load, because screen readers ignore a live region that arrives together with its text.
const region = el("div", { id: "announcements", class: "visually-hidden", "aria-live": "polite" });
document.body.append(region);

/** Has a screen reader say a sentence. @param {string} text */
export function announce(text) {
  region.append(el("p", {}, text));
  if (region.children.length > LINES_KEPT) region.firstChild?.remove();
}
