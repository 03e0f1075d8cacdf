// Practice: one position after another, each waiting for one use of a technique.

/** @import { Display } from "../board/editor.js" */
/** @import { Puzzle } from "../frames.js" */
/** @import { Move, Screen } from "../types.js" */
/** @import { Answer, Key } from "./judge.js" */
import { Practice } from "../board/practice.js";
import { spotlightOf } from "../board/screens.js";
import { byId, el, setAttributes, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { symbolsOf } from "../rules/symbols.js";
import { cellsOf } from "../state/board.js";
import { fetchInto } from "./fetching.js";
import { judge } from "./judge.js";
import { keep, recordOf } from "./record.js";
import { Walkthrough } from "./walkthrough.js";

/** @typedef {Key & {puzzle: Puzzle, heights: number[], nudge: Screen}} Exercise */

/** @param {HTMLElement} page */
export function mountDrill(page) {
  const { technique = "", exercises } = page.dataset;
  const total = Number(exercises);
  const [place, next] = [byId("drill-board"), byId("drill-next")];
  let number = Math.min(total, Math.max(1, recordOf(technique).next));
  /** @type {Round | null} */
  let round = null;

  async function load() {
    round = null;
    say(null);
    next.classList.remove("primary");
    setText(byId("drill-number"), gettext("{number} of {total}", { number, total }));
    const exercise = /** @type {Exercise} */ (await fetchInto(`${number}.json`, place));
    place.replaceChildren();
    round = new Round(place, exercise, (found) => {
      const change = { next: (number % total) + 1, found: recordOf(technique).found + +found };
      keep(technique, change);
      next.classList.add("primary");
      fetch(`${change.next}.json`).catch(() => {}); // This has the server make it early.
    });
  }

  byId("drill-nudge").addEventListener("click", () => round?.nudge());
  byId("drill-show").addEventListener("click", () => round?.reveal());
  next.addEventListener("click", async () => {
    if (!round) return;
    number = (number % total) + 1;
    keep(technique, { next: number });
    await load();
    round?.focus();
    byId("drill-head").scrollIntoView({ block: "nearest" });
  });
  load();
}

class Round {
  #place;
  #exercise;
  #practice;
  #onEnd;
  #accepted;
  #over = false;

  /** @param {Element} place @param {Exercise} exercise @param {(found: boolean) => void} onEnd */
  constructor(place, exercise, onEnd) {
    const { puzzle, heights, notes, answers } = exercise;
    this.#place = place;
    this.#exercise = exercise;
    this.#onEnd = onEnd;
    // What the position starts with is known to be right, so it is locked like a given.
    this.#practice = new Practice(
      place,
      { ...puzzle, givens: heights },
      { cells: cellsOf(heights, notes), onChange: (_, move) => this.#moved(move) },
    );
    this.#accepted = this.#practice.state;
    this.#show({});
    const placing = answers[0].placements.length > 0;
    if (!placing) this.#practice.editor.tools.notes.click();
    const task = placing
      ? gettext("This technique fills a cell here. Find it, and enter its answer.")
      : gettext("This technique rules out a note here. Select its cell, and switch the note off.");
    setText(byId("drill-task"), task);
    setText(byId("drill-rules"), puzzle.rules.sentence);
    this.#allowHelp(true);
  }

  nudge() {
    if (this.#over) return;
    const { nudge } = this.#exercise;
    this.#show({ spotlight: spotlightOf(nudge) });
    say("", nudge.text);
    this.focus();
  }

  /** Gives the keyboard back to the board, since pressing a button took it away. */
  focus() {
    this.#practice.editor.focus();
  }

  reveal() {
    if (!this.#over) this.#end(this.#exercise.answers[0], false);
  }

  /** @param {Move} move */
  #moved(move) {
    const verdict = judge(this.#exercise, move);
    if (verdict === null) {
      this.#accepted = this.#practice.state;
      return say(null);
    }
    if (typeof verdict === "object") return this.#end(verdict, true);
    // The move is taken back, because the answers were worked out for the starting position.
    this.#practice.state = this.#accepted;
    this.#show({});
    if (verdict === "other") {
      say("warning", gettext("True, but this technique does not show it yet. Keep looking."));
    } else if (verdict === "erased") {
      say("error", gettext("No, one of those notes is right. Switch off a single note instead."));
    } else if (move.type === "set" && move.height === symbolsOf(this.#exercise.puzzle).park) {
      say("error", gettext("No, a park does not go there."));
    } else if (move.type === "set") {
      say("error", gettext("No, that height does not go there."));
    } else {
      say("error", gettext("No, that note has to stay."));
    }
  }

  /** The answer's argument takes the place of the board and its keypad.
   * @param {Answer} answer @param {boolean} found */
  #end({ scenes }, found) {
    this.#over = true;
    const { puzzle, heights } = this.#exercise;
    const label = gettext("The reason, step by step");
    const reason = new Walkthrough(this.#place, { ...puzzle, givens: heights }, { label });
    reason.show(scenes);
    if (found) say("success", gettext("Yes! Here is why."));
    else say("", gettext("Here is one answer."));
    this.#place.scrollIntoView({ block: "nearest" });
    reason.focus();
    this.#allowHelp(false);
    this.#onEnd(found);
  }

  /** @param {Display} display */
  #show(display) {
    this.#practice.show({ ...display, marking: false });
  }

  /** @param {boolean} allowed */
  #allowHelp(allowed) {
    for (const id of ["drill-nudge", "drill-show"]) {
      setAttributes(byId(id), { "aria-disabled": String(!allowed) });
    }
  }
}

/** @param {string | null} tone @param {string} [text] */
function say(tone, text = "") {
  const verdict = byId("drill-verdict");
  if (tone === null) return verdict.replaceChildren();
  verdict.replaceChildren(el("p", { class: `notice ${tone}` }, text));
  verdict.scrollIntoView({ block: "nearest" });
}
