// What a screen reader says of a cell or a clue: everything that position and colour show.

/** @import { Content, Markup, Puzzle } from "../types.js" */
import { gettext } from "../lib/i18n.js";
import { geometry, range } from "../rules/geometry.js";
import { symbolsOf } from "../rules/symbols.js";
import { mark } from "../state/board.js";

/** A clause, made to stand at the start of a sentence. @param {string} clause */
export function capitalised(clause) {
  return clause.charAt(0).toUpperCase() + clause.slice(1);
}

/** @param {Puzzle} puzzle @param {Content} content */
export function describeContent(puzzle, [height, notes]) {
  const { park } = symbolsOf(puzzle);
  if (height === park) return gettext("park");
  if (height) return gettext("height {height}", { height });
  return notes ? gettext("notes {heights}", { heights: listed(puzzle, notes) }) : gettext("empty");
}

/** @param {Puzzle} puzzle @param {Markup} markup */
export function describeMarkup(puzzle, [corners, colour]) {
  return list(
    corners && gettext("corner marks {heights}", { heights: listed(puzzle, corners) }),
    colour && colourName(colour),
  );
}

/** @param {number} colour from 1 */
export function colourName(colour) {
  return [
    gettext("red"),
    gettext("orange"),
    gettext("yellow"),
    gettext("green"),
    gettext("cyan"),
    gettext("blue"),
    gettext("purple"),
    gettext("pink"),
    gettext("grey"),
  ][colour - 1];
}

/** @param {Puzzle} puzzle @param {number} marks */
function listed(puzzle, marks) {
  const { park } = symbolsOf(puzzle);
  const marked = range(10).filter((symbol) => marks & mark(symbol));
  return marked.map((symbol) => (symbol === park ? gettext("park") : symbol)).join(" ");
}

/**
 * @param {Puzzle} puzzle @param {number} cell @param {Content} content
 * @param {Record<string, boolean>} flags
 * @param {{author?: string, markup: Markup, trial: number}} more
 */
export function describeCell(puzzle, cell, content, flags, { author, markup, trial }) {
  const shape = geometry(puzzle);
  const [top, bottom, left, right] = shape.slotsOf(cell).map((slot) => puzzle.clues[slot]);
  const clues = list(
    top && gettext("top {clue}", { clue: top }),
    bottom && gettext("bottom {clue}", { clue: bottom }),
    left && gettext("left {clue}", { clue: left }),
    right && gettext("right {clue}", { clue: right }),
  );
  const state = list(
    describeContent(puzzle, content),
    describeMarkup(puzzle, markup),
    trial && gettext("in trial {number}", { number: trial }),
    ...shape
      .housesOf(cell)
      .filter(({ kind }) => kind === "region" || kind === "diagonal")
      .map(({ name }) => gettext("in {house}", { house: name })),
    flags.ghost && gettext("only supposed"),
    flags.proved && gettext("not entered yet"),
    flags.failing && gettext("breaks a rule"),
    flags.given && gettext("given"),
    author && gettext("entered by {name}", { name: author }),
    flags.repeated && gettext("repeated"),
    flags.missed && gettext("in a line that misses its clue"),
    flags.complete && gettext("in a completed line"),
    (flags.target || flags.reason) && gettext("highlighted"),
  );
  const values = { cell: capitalised(shape.cellName(cell)), state, clues };
  return clues
    ? gettext("{cell}: {state}. Clues: {clues}", values)
    : gettext("{cell}: {state}. No clues", values);
}

/** @param {Puzzle} puzzle @param {number} slot @param {Record<string, boolean>} flags */
export function describeClue(puzzle, slot, flags) {
  return list(
    String(puzzle.clues[slot] || gettext("empty")),
    geometry(puzzle).clueName(slot),
    flags.met && gettext("satisfied"),
    flags.missed && gettext("missed"),
    flags.ticked && gettext("ticked off"),
    flags.reason && gettext("highlighted"),
  );
}

/** @param {unknown[]} parts */
function list(...parts) {
  return parts.filter(Boolean).join(", ");
}
