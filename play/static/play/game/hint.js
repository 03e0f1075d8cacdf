// Reading a hint a screen at a time: where to look, which technique, then the argument.
// Each reader goes at their own pace. The server counted the hint once, when it was made.

/** @import { Hint, Screen } from "../types.js" */
/** @import { Card } from "./card.js" */
import { sideViewOf, spotlightOf } from "../board/screens.js";
import { gettext } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";

const FIRST_OF_ARGUMENT = 2;

export class HintReader {
  /** Which of the board's hints is being read. */
  #number = 0;
  #page = 0;

  /** Keeps the reader's place for as long as the same hint stands.
   * @param {Hint} hint @param {number} number @param {number} [pages] how far to move on */
  turn(hint, number, pages = 0) {
    const page = number === this.#number ? this.#page + pages : 0;
    this.#number = number;
    this.#page = Math.max(0, Math.min(page, screensOf(hint).length - 1));
  }

  /**
   * @param {Hint} hint
   * @param {{turn: (pages: number) => void, apply?: () => void}} can
   * @returns {Card}
   */
  card(hint, { turn, apply }) {
    const [screens, page] = [screensOf(hint), this.#page];
    const screen = screens[page];
    const isLast = page === screens.length - 1;
    const actions = [];
    if (!isLast) {
      const labels = [gettext("Tell me more"), gettext("Show me")];
      actions.push({ label: labels[page] ?? gettext("Next"), run: () => turn(1), primary: true });
    }
    if (apply && (isLast || page >= FIRST_OF_ARGUMENT)) {
      actions.push({ label: gettext("Apply"), run: apply, primary: isLast });
    }
    const [number, count] = [page - FIRST_OF_ARGUMENT + 1, screens.length - FIRST_OF_ARGUMENT];
    const spotlight = spotlightOf(screen);
    if (isLast) spotlight.targets = hint.edits.map(([cell]) => cell);
    const namesTechnique = hint.technique && (page === 1 || !hint.stages);
    return {
      tone: "hint",
      text: screen.text,
      progress: number > 0 && count > 1 ? gettext("{number} of {count}", { number, count }) : "",
      link: namesTechnique
        ? { label: gettext("Learn this technique"), href: sitePath(`/learn/${hint.technique}/`) }
        : undefined,
      line: sideViewOf(screen),
      actions,
      back: page ? () => turn(-1) : undefined,
      spotlight,
    };
  }
}

/** A hint that release 0.1.0 stored has only its text. @param {Hint} hint @returns {Screen[]} */
function screensOf({ stages, text, cells, slots }) {
  if (stages) return [stages.look, stages.technique, ...stages.argument];
  const undrawn = { ghosts: [], candidates: [], struck: [], placed: [], failing: [] };
  return [{ text, cells, slots, technique: null, side_view: null, ...undrawn }];
}
