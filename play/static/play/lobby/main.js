// The front page. Without scripts it still starts and joins games.

import { showExample } from "../city/example.js";
import { byId } from "../lib/dom.js";
import { offerShelves } from "../lib/shelves.js";

const ROOMS_EVERY = 3000;

const form = /** @type {HTMLFormElement} */ (byId("new-game"));

function showKind() {
  offerShelves(form);
  showExample(byId("city"), form.variant.value, form.size.value);
}

form.addEventListener("change", showKind);
addEventListener("pageshow", showKind); // going back restores the form with no change event
showKind();

/** @param {HTMLElement} list */
async function followRooms(list) {
  let shown = "";
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, ROOMS_EVERY));
    if (document.hidden) continue;
    const latest = await fetch(list.dataset.source ?? "")
      .then((response) => (response.ok ? response.text() : shown))
      .catch(() => shown);
    if (latest === shown) continue;
    shown = latest;
    const focused = list.querySelector(":focus")?.getAttribute("href");
    list.replaceChildren(...new DOMParser().parseFromString(latest, "text/html").body.children);
    [...list.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
  }
}

followRooms(byId("listed-rooms"));
