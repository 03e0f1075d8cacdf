// After a solve: how did the puzzle feel for its level? Curators use it to find misgraded ones.

import { announce } from "../lib/announce.js";
import { button, el, setAttributes, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";

/**
 * Fills an element with the buttons, once for each game.
 * @param {HTMLElement} element @param {string} code @param {number} number
 */
export function showVote(element, code, number) {
  const address = sitePath(`/g/${code}/${number}/vote/`);
  if (element.dataset.vote === address) return;
  element.dataset.vote = address;
  element.hidden = true;

  const question = el("span", { class: "small muted" }, gettext("For its level, it felt"));
  const choices = {
    easier: gettext("Easier"),
    right: gettext("About right"),
    harder: gettext("Harder"),
  };
  const buttons = Object.entries(choices).map(([felt, label]) =>
    Object.assign(
      button(label, () => send(felt), "small"),
      { value: felt },
    ),
  );
  const group = { class: "row", role: "group", "aria-label": gettext("Rate this puzzle") };
  element.replaceChildren(el("div", group, question, ...buttons));

  /** @param {RequestInit} [options] @returns {Promise<string>} the token for a vote */
  async function ask(options) {
    const response = await fetch(address, options);
    if (!response.ok) throw new Error(response.statusText);
    const { felt, token } = await response.json();
    for (const each of buttons) {
      setAttributes(each, { "aria-pressed": String(each.value === felt) });
      each.classList.toggle("primary", each.value === felt);
    }
    return token;
  }

  /** @param {string} felt */
  async function send(felt) {
    let outcome = gettext("Thank you. It felt");
    try {
      const body = new URLSearchParams({ felt, csrfmiddlewaretoken: await ask() });
      await ask({ method: "POST", body });
      announce(gettext("Your vote is counted."));
    } catch {
      outcome = gettext("That did not arrive. Try again:");
      announce(outcome);
    }
    setText(question, outcome);
  }

  // A watcher has no vote, and sees nothing.
  ask().then(
    () => element.dataset.vote === address && setAttributes(element, { hidden: false }),
    () => {},
  );
}
