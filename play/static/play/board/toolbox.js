// The row of a solver's further tools. It shows when the player has asked for it, and otherwise
// only as much of it as is in use, so that a key never leaves the board in a mode with no way out.

import { el, setAttributes, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { tool } from "./keypad.js";

const ICONS = {
  corner: "M4 4h16v16H4zM4 11h7V4",
  colour: "M12 3c4 5 6.5 8 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 11 8 8 12 3z",
  select: "M4 4h10v10H4zM18 10h2v10H10v-2",
  try: "M12 21v-8L6 6m6 7 6-7M5 10V5h5m9 5V5h-5",
  keep: "m5 12.5 5 5L19 7",
  discard: "m6 6 12 12M18 6 6 18",
};

export class Toolbox {
  #element;
  #depth = el("small", { "aria-hidden": "true" });

  /** @param {HTMLElement} element @param {Record<keyof typeof ICONS, () => void>} actions */
  constructor(element, actions) {
    /** @param {keyof typeof ICONS} name @param {string} label @param {string} key */
    const make = (name, label, key) => tool(label, ICONS[name], key, actions[name]);
    this.#element = element;
    this.corner = make("corner", gettext("Corner"), gettext("Ctrl with a digit"));
    this.colour = make("colour", gettext("Colour"), "V");
    this.select = make("select", gettext("Select"), gettext("Ctrl with a click"));
    this.keep = make("keep", gettext("Keep"), "K");
    this.discard = make("discard", gettext("Discard"), "D");
    /** This one belongs with the tools that always show. */
    this.try = make("try", gettext("Try"), "T");
    this.try.append(this.#depth);
    element.replaceChildren(this.corner, this.colour, this.select, this.keep, this.discard);
  }

  /** @param {{wanted: boolean, mode: string, adding: boolean, trials: number}} state */
  draw({ wanted, mode, adding, trials }) {
    const pressed = { corner: mode === "corner", colour: mode === "colour", select: adding };
    const marking = wanted || Object.values(pressed).some(Boolean);
    for (const name of /** @type {(keyof typeof pressed)[]} */ (Object.keys(pressed))) {
      setAttributes(this[name], { hidden: !marking, "aria-pressed": String(pressed[name]) });
    }
    const description = trials > 0 && gettext("Trial {number} is open", { number: trials });
    for (const button of [this.keep, this.discard]) {
      setAttributes(button, { hidden: !trials && !wanted, "aria-disabled": String(!trials) });
    }
    for (const button of [this.try, this.keep, this.discard]) {
      setAttributes(button, { "aria-description": description });
    }
    setText(this.#depth, String(trials || ""));
    setAttributes(this.#element, { hidden: !marking && !trials });
  }
}
