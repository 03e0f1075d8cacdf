// A group's pages: copying the invitation, printing cards, and reading a card's link.

import { offerShelves } from "../lib/shelves.js";
import { mountInvites } from "../room/invite.js";

mountInvites(document);
document.querySelector("[data-print]")?.addEventListener("click", () => print());

const roomForm = document.getElementById("group-room");
if (roomForm instanceof HTMLFormElement) {
  offerShelves(roomForm);
  roomForm.addEventListener("change", () => offerShelves(roomForm));
}

/** A card's link ends in #code. It moves to the form, and out of the address bar. */
function takeCode() {
  const field = document.querySelector("#card-login [name=code]");
  if (!(field instanceof HTMLInputElement) || !/^#\w{4}-\w{4}-\w{4}$/.test(location.hash)) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  field.form?.querySelector("button")?.focus();
}

takeCode();
addEventListener("hashchange", takeCode);
