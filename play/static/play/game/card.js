// The one message beside the board. Its space is fixed, so that a message never moves the grid.

/** @import { Spotlight } from "../board/board.js" */
import { skyline } from "../board/skyline.js";
import { button, el, icon, setAttributes } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const ICONS = { back: "m15 6-6 6 6 6", close: "m6 6 12 12M18 6 6 18", more: "m6 9 6 6 6-6" };

/**
 * @typedef {object} Card
 * @property {string} text
 * @property {"idle" | "hint" | "error" | "success"} [tone]
 * @property {string[]} [items] a list under the text
 * @property {string} [footnote]
 * @property {string} [progress] which screen of an argument this is
 * @property {{label: string, href: string}} [link]
 * @property {{slot: number, heights: number[], fromRight: boolean}} [line] drawn as a skyline
 * @property {{label: string, run: () => void, primary?: boolean}[]} [actions]
 * @property {Spotlight} [spotlight] what to light on the board meanwhile
 * @property {boolean} [fleeting] goes as soon as another cell is selected
 * @property {() => void} [back] to the screen before
 * @property {() => void} [close]
 */

export class CardView {
  #element;
  #refocus;
  #park;
  #drawn = "";

  /** @param {HTMLElement} element @param {() => void} refocus takes a focus that has lost its button
   * @param {number} park the symbol of a park */
  constructor(element, refocus, park) {
    this.#park = park;
    this.#element = element;
    this.#refocus = refocus;
  }

  /** @param {Card} card */
  draw(card) {
    const picture = JSON.stringify(card);
    if (picture === this.#drawn) return;
    this.#drawn = picture;
    const {
      text,
      tone = "",
      items,
      footnote,
      progress,
      link,
      line,
      actions = [],
      back,
      close,
    } = card;

    const sentence = el("p", {}, text);
    if (progress) sentence.append(" ", el("small", {}, progress));
    // In a tab of its own, so that a partner is not left alone, nor a clock unseen.
    if (link) sentence.append(" ", el("a", { href: link.href, target: "_blank" }, link.label));
    const body = el("div", { class: "coach-body" }, sentence);
    if (items) body.append(el("ul", {}, ...items.map((item) => el("li", {}, item))));
    if (footnote) body.append(el("small", {}, footnote));
    if (line) body.prepend(skyline(line.heights, line.fromRight, this.#park));
    const buttons = actions.map((a) =>
      button(a.label, a.run, a.primary ? "small primary" : "small"),
    );
    const more = this.#moreButton();
    const corner = el("div", { class: "coach-corner" }, more);
    if (back) corner.prepend(iconButton(gettext("Back"), ICONS.back, back));
    if (close) corner.append(iconButton(gettext("Close the message"), ICONS.close, close));

    const element = this.#element;
    const hadFocus = element.querySelector(":focus");
    setAttributes(element, { "data-tone": tone, "data-expanded": false, tabindex: text ? 0 : -1 });
    element.replaceChildren(body, el("div", { class: "coach-actions" }, ...buttons, corner));
    element.scrollTop = 0;
    more.hidden = tone === "idle" || !text || element.scrollHeight <= element.clientHeight + 4;
    if (back && !more.hidden) more.click(); // A screen of an argument is always shown whole.
    // The focus stays in a card that goes on, so that Enter can be pressed again and again.
    const goesOn = line || back || (tone === "hint" && buttons.length);
    const wentBack = back && hadFocus && hadFocus.getAttribute("aria-label") === gettext("Back");
    const next = wentBack ? corner.querySelector("button") : buttons[0];
    if (hadFocus && goesOn && next) next.focus();
    else if (hadFocus) queueMicrotask(this.#refocus);
  }

  /** Lets a long message cover the keys while it is read. */
  #moreButton() {
    const more = iconButton(gettext("Show the whole message"), ICONS.more, () => {
      more.setAttribute("aria-expanded", String(this.#element.toggleAttribute("data-expanded")));
    });
    setAttributes(more, { "aria-expanded": "false", hidden: true });
    return more;
  }
}

/** @param {string} label @param {string} path @param {() => void} action */
function iconButton(label, path, action) {
  const element = button("", action, "small quiet");
  element.setAttribute("aria-label", label);
  element.append(icon(path));
  return element;
}
