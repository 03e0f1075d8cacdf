// The form for a worksheet, which offers only the kinds of puzzle that exist.

import { byId } from "../lib/dom.js";
import { offerShelves } from "../lib/shelves.js";

const form = /** @type {HTMLFormElement} */ (byId("worksheet"));
form.addEventListener("change", () => offerShelves(form));
addEventListener("pageshow", () => offerShelves(form)); // going back restores the form silently
