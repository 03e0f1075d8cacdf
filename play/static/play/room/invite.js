// Handing the room's link to somebody.

import { announce } from "../lib/announce.js";
import { gettext } from "../lib/i18n.js";

/** Wires up each copy of room_pages/invite.html, and any other link with Copy and Share buttons.
 * @param {ParentNode} root */
export function mountInvites(root) {
  for (const invite of root.querySelectorAll(".invite, [data-link]")) {
    const link = /** @type {HTMLInputElement} */ (invite.querySelector("input"));
    const [copy, share] = invite.querySelectorAll("button");
    const label = copy.textContent;
    link.addEventListener("focus", () => link.select());
    copy.addEventListener("click", async () => {
      copy.textContent = (await copied(link)) ? gettext("Copied") : gettext("Copy it by hand");
      announce(copy.textContent);
      setTimeout(() => copy.replaceChildren(label ?? ""), 2500);
    });
    share.hidden = !navigator.share;
    share.addEventListener("click", () => navigator.share({ url: link.value }).catch(() => {}));
  }
}

/** @param {HTMLInputElement} link */
async function copied(link) {
  try {
    await navigator.clipboard.writeText(link.value);
    return true;
  } catch {
    link.select(); // a page on plain http, as on a school's network, has no clipboard API
    return document.execCommand("copy");
  }
}
