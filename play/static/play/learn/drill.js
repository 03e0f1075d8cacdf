// Practice: one position after another, each waiting for one use of a technique.

/** @import { Look } from "../board/editor.js" */
/** @import { Move, Puzzle } from "../types.js" */
/** @import { Answer, Key } from "./judge.js" */
import { Practice } from "../board/practice.js";
import { byId, el, setAttributes, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { cellsOf, newBoard } from "../state/board.js";
import { fetchInto } from "./fetching.js";
import { judge } from "./judge.js";
import { keep, recordOf } from "./record.js";
import { spotlightOf } from "./walkthrough.js";

/** @typedef {Key & {puzzle: Puzzle, heights: number[]}} Exercise */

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
  #exercise;
  #practice;
  #onEnd;
  #accepted;
  #over = false;

  /** @param {Element} place @param {Exercise} exercise @param {(found: boolean) => void} onEnd */
  constructor(place, exercise, onEnd) {
    const { puzzle, heights, notes, answers } = exercise;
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
      ? gettext("This technique places a height here. Find it, and enter it.")
      : gettext("This technique rules out a note here. Select its cell, and switch the note off.");
    setText(byId("drill-task"), task);
    this.#allowHelp(true);
  }

  nudge() {
    if (this.#over) return;
    const { cells = [], slots = [], targets = [] } = this.#exercise.answers[0].frame;
    const alone = cells.length <= targets.length && slots.length > 0;
    this.#show({ spotlight: { cells: alone ? [] : cells, slots } });
    say("", gettext("Look at what is highlighted."));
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
    } else if (move.type === "set") {
      say("error", gettext("No, that height does not go there."));
    } else {
      say("error", gettext("No, that note has to stay."));
    }
  }

  /** @param {Answer} answer @param {boolean} found */
  #end({ frame }, found) {
    this.#over = true;
    this.#practice.state = newBoard(cellsOf(frame.heights, frame.notes));
    this.#show({ spotlight: spotlightOf(frame), readOnly: true });
    say(found ? "success" : "", ...(found ? [gettext("Yes!")] : []), frame.text);
    this.#allowHelp(false);
    this.#onEnd(found);
  }

  /** @param {Look} look */
  #show(look) {
    this.#practice.show({ ...look, marking: false });
  }

  /** @param {boolean} allowed */
  #allowHelp(allowed) {
    for (const id of ["drill-nudge", "drill-show"]) {
      setAttributes(byId(id), { "aria-disabled": String(!allowed) });
    }
  }
}

/** @param {string | null} tone @param {string[]} sentences */
function say(tone, ...sentences) {
  const verdict = byId("drill-verdict");
  if (tone === null) return verdict.replaceChildren();
  verdict.replaceChildren(el("p", { class: `notice ${tone}` }, sentences.join(" ")));
  verdict.scrollIntoView({ block: "nearest" });
}
