// After a solve: a button that turns it into a challenge, and then shows the link.

import { button, el, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";
import { mountInvites } from "../room/invite.js";

/**
 * Fills an element, once for each game.
 * @param {HTMLElement} element @param {string} code @param {number} number
 */
export function offerChallenge(element, code, number) {
  const address = sitePath(`/g/${code}/${number}/challenge/`);
  if (element.dataset.address === address) return;
  element.dataset.address = address;
  const failure = el("p", { class: "small", role: "alert" });
  element.replaceChildren(button(gettext("Challenge a friend"), press), failure);

  /** @param {RequestInit} [options] */
  async function ask(options) {
    const response = await fetch(address, { headers: { Accept: "application/json" }, ...options });
    return response.json();
  }

  async function press() {
    const { link, message } = await ask()
      .then(({ token }) => new URLSearchParams({ csrfmiddlewaretoken: token }))
      .then((body) => ask({ method: "POST", body }))
      .catch(() => ({}));
    if (element.dataset.address !== address) return;
    if (link) showLink(element, link);
    else setText(failure, message ?? gettext("That did not arrive. Try again."));
  }
}

/** @param {HTMLElement} element @param {string} link */
function showLink(element, link) {
  const field = el("input", { id: "challenge-link", readonly: true, value: link });
  const [copy, share] = [gettext("Copy link"), gettext("Share")].map((label) =>
    el("button", { type: "button" }, label),
  );
  const label = el("label", { for: "challenge-link" }, gettext("Challenge link"));
  const row = el("div", { class: "row", "data-link": true }, field, copy, share);
  const results = el("a", { href: link, class: "small" }, gettext("See who takes it"));
  element.replaceChildren(el("div", { class: "field" }, label, row, results));
  mountInvites(element);
  field.focus();
}
