// The page that opens a practice or a room of teams.

import { byId } from "../lib/dom.js";
import { offerShelves } from "../lib/shelves.js";

const form = /** @type {HTMLFormElement} */ (byId("class-room"));
form.addEventListener("change", () => offerShelves(form));
addEventListener("pageshow", () => offerShelves(form));
