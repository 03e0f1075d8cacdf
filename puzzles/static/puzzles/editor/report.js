// Asks the server about the grid, one question at a time, and shows the answer to the latest.

/** @import { Grid } from "./grid.js" */
import { PARK } from "./state.js";
import { cellName, clueName, gettext } from "./words.js";

/**
 * @typedef {object} Inspection
 * @property {string} verdict
 * @property {string} label
 * @property {string} detail
 * @property {string[]} techniques
 * @property {number[][]} solutions
 * @property {{cells: number[], slots: number[]}} faults
 * @property {{puzzle: {rules: {sentence: string}}}} [path] the puzzle and its scenes, which
 *   play/learn/solving_path.js draws
 */

const RETRY_AFTER = 3000;
const NAMED = 5;
const NOTHING_FOUND = { techniques: [], solutions: [], faults: { cells: [], slots: [] } };

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export class Report {
  #grid;
  #addresses;
  #asking = false;
  #retry = 0;

  /** @param {Grid} grid @param {DOMStringMap} addresses `inspect` and `spares` */
  constructor(grid, addresses) {
    this.#grid = grid;
    this.#addresses = addresses;
  }

  async refresh() {
    byId("report").setAttribute("aria-busy", "true");
    byId("settle").hidden = true;
    if (this.#asking) return;
    this.#asking = true;
    clearTimeout(this.#retry);
    try {
      while (!(await this.#inspect()));
    } catch (error) {
      const refused = error instanceof RefusedError;
      const detail = refused ? error.message : gettext("The server is not answering.");
      this.#show({ ...NOTHING_FOUND, verdict: "", label: gettext("Not checked"), detail });
      this.#retry = setTimeout(() => this.refresh(), refused ? error.retryAfter : RETRY_AFTER);
    }
    this.#asking = false;
  }

  /** @returns whether the grid is still the one that was asked about */
  async #inspect() {
    const query = this.#query();
    /** @type {Inspection} */
    const found = await ask(`${this.#addresses.inspect}?${query}`).catch((error) => {
      if (!(error instanceof InvalidError)) throw error;
      const label = error.isSecret ? gettext("Not checked") : gettext("Not yet a puzzle");
      return { ...NOTHING_FOUND, verdict: "invalid", label, detail: error.message };
    });
    if (query !== this.#query()) return false;
    this.#show(found);
    if (found.solutions.length === 1) {
      byId("spares").textContent = gettext("Looking for redundant clues…");
      const spares = await ask(`${this.#addresses.spares}?${query}`);
      if (query !== this.#query()) return false;
      this.#showSpares(spares);
    }
    byId("report").setAttribute("aria-busy", "false");
    return true;
  }

  #query() {
    return String(new URLSearchParams(this.#grid.read()));
  }

  /** @param {Inspection} found */
  #show({ verdict, label, detail, techniques, solutions, faults, path }) {
    const { clues, givens } = this.#grid.read();
    // On a blank grid, a solution would only be in the way.
    const isBlank = solutions.length > 0 && !/[^0]/.test(clues + givens);
    const written = solutions.map((symbols) => symbols.map((each) => this.#grid.written(each)));
    const [first = [], second = first] = isBlank ? [] : written;
    const differing = [...first.keys()].filter((cell) => first[cell] !== second[cell]);
    byId("report").dataset.verdict = verdict;
    byId("verdict").textContent = label;
    Object.assign(byId("verdict-again").dataset, { verdict, label });
    byId("detail").textContent = isBlank ? gettext("Type a clue to begin.") : detail;
    byId("spares").textContent = "";
    byId("techniques").replaceChildren(
      ...techniques.map((textContent) =>
        Object.assign(document.createElement("span"), { className: "badge", textContent }),
      ),
    );
    this.#grid.mark("fault", faults);
    this.#grid.mark("differs", { cells: differing });
    this.#grid.mark("spare", {});
    const both = first.map((height, cell) => [...new Set([height, second[cell]])].join("/"));
    this.#grid.pencil(both);
    byId("sentence").textContent = path?.puzzle.rules.sentence ?? "";
    if (path) byId("path").dispatchEvent(new CustomEvent("inspected", { detail: path }));
    else byId("path").replaceChildren();

    const [cell] = differing;
    const settle = byId("settle");
    settle.hidden = cell === undefined;
    if (cell === undefined) return;
    const place = cellName(cell, this.#grid.size);
    settle.textContent =
      first[cell] === PARK
        ? gettext("Give a park at {place}", { place })
        : gettext("Give {height} at {place}", { height: first[cell], place });
    settle.onclick = () => this.#grid.give(cell, first[cell]);
  }

  /** @param {{slots: number[], cells: number[], undecided: number}} spares */
  #showSpares({ slots, cells, undecided }) {
    const { size } = this.#grid;
    const names = [
      ...slots.map((slot) => clueName(slot, size)),
      ...cells.map((cell) => cellName(cell, size)),
    ];
    const list = names.slice(0, NAMED).join("; ") + (names.length > NAMED ? "; …" : ".");
    const sentences = [
      names.length
        ? gettext("Redundant, and circled ({count}): {list} Any one of them can go.", {
            count: names.length,
            list,
          })
        : gettext("No clue or given was found redundant."),
    ];
    if (undecided) sentences.push(gettext("Too costly to check: {undecided}.", { undecided }));
    byId("spares").textContent = sentences.join(" ");
    this.#grid.mark("spare", { slots, cells });
  }
}

class RefusedError extends Error {
  retryAfter = RETRY_AFTER;
}

/** The fields make no puzzle, or one that is secret, so asking again would not help. */
class InvalidError extends RefusedError {
  isSecret = false;
}

/** @param {string} address */
async function ask(address) {
  const response = await fetch(address);
  if (response.redirected) throw new RefusedError(gettext("Sign in again, in another tab."));
  const answer = await response.json();
  if ([400, 409].includes(response.status)) {
    throw Object.assign(new InvalidError(answer.error), { isSecret: response.status === 409 });
  }
  if (response.ok) return answer;
  const retryAfter = 1000 * Number(response.headers.get("Retry-After")) || RETRY_AFTER;
  throw Object.assign(new RefusedError(answer.error), { retryAfter });
}
