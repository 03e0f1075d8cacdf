// What the game has to say: hints, checks, faults, refusals, and the view from a clue.

/** @import { Session } from "../net/session.js" */
/** @import { Fault } from "../rules/rules.js" */
/** @import { Answer, BoardEvent, BoardState, Hint, Move, Puzzle } from "../types.js" */
/** @import { Card } from "./card.js" */
import { capitalised } from "../board/describe.js";
import { announce } from "../lib/announce.js";
import { byId } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { needsServer } from "../net/session.js";
import { geometry } from "../rules/geometry.js";
import { faults, impossibleClues, seen } from "../rules/rules.js";
import { heightsOf } from "../state/board.js";
import { CardView } from "./card.js";
import { preferences } from "./preferences.js";

const HINT_TRIES = 3;

/**
 * @typedef {object} Hands what the coach may do at its table
 * @property {() => void} redraw
 * @property {(move: Move) => void} move
 * @property {() => void} refocus
 * @property {(cell: number) => void} select
 * @property {(() => void) | null} point
 */

export class Coach {
  /** The slot whose line is shown side-on. @type {number | null} */
  clue = null;

  #session;
  #puzzle;
  #hands;
  #view;
  /** Shown until the next move. @type {Card | null} */
  #notice = null;
  /** The number of the hint that was put away. */
  #hiddenHint = 0;
  #asking = false;
  /** Cells that partners' work kept from this player's latest moves. @type {number[]} */
  #kept = [];
  /** The faults that the player has been told of. @type {string[]} */
  #told = [];

  /** @param {Session} session @param {Puzzle} puzzle @param {Hands} hands */
  constructor(session, puzzle, hands) {
    this.#session = session;
    this.#puzzle = puzzle;
    this.#hands = hands;
    this.#view = new CardView(byId("coach"), {
      refocus: hands.refocus,
      select: (row, column) => hands.select((row - 1) * puzzle.size + column - 1),
    });
  }

  /** @param {BoardState} board @returns what the grid should show of it */
  draw(board) {
    const heights = heightsOf(board.cells);
    const broken = faults(this.#puzzle, heights);
    this.#announceFaults(preferences.marking || heights.every(Boolean) ? broken : []);
    const card = this.#choose(board, heights, broken);
    this.#view.draw(card);
    const over = this.#session.state.game?.phase === "over";
    return { clue: this.clue, spotlight: over ? null : card.spotlight };
  }

  /** @param {Card} card */
  say(card) {
    this.#notice = { ...card, close: () => this.dismiss() };
    this.clue = null;
    announce([card.text, ...(card.items ?? [])].join(" "));
    this.#hands.redraw();
  }

  /** Puts away the topmost message. @returns whether there was one */
  dismiss() {
    const { hint, hints = 0 } = this.#session.state.board ?? {};
    if (this.clue !== null) this.clue = null;
    else if (this.#notice) this.moved();
    else if (hint && this.#hiddenHint !== hints) this.#hiddenHint = hints;
    else return false;
    this.#hands.redraw();
    return true;
  }

  moved() {
    this.#notice = null;
    this.#kept = [];
  }

  /** A line stays in view while the player works in it. @param {number | null} cell */
  selected(cell) {
    const line = this.clue === null ? null : geometry(this.#puzzle).sightlines[this.clue];
    if (line && !line.includes(cell ?? -1)) this.clue = null;
    else if (this.#notice?.fleeting) this.#notice = null;
    else return;
    this.#hands.redraw();
  }

  /** Shows a clue's line; a second tap ticks the clue. @param {number} slot */
  lookAlong(slot) {
    if (slot === this.clue) return this.#tick(slot);
    this.clue = slot;
    this.#hands.redraw();
    const picture = byId("coach").querySelector(".skyline");
    announce(picture?.getAttribute("aria-label") ?? "");
  }

  check() {
    const grid = heightsOf(this.#session.state.board?.cells ?? []);
    const broken = [...faults(this.#puzzle, grid), ...impossibleClues(this.#puzzle, grid)];
    const text = ngettext("{count} rule is broken:", "{count} rules are broken:", broken.length);
    if (broken.length) this.say(this.#faultCard(text, broken));
    else this.say({ tone: "success", text: gettext("No rule is broken so far.") });
  }

  async askForHint() {
    const { hint } = this.#session.state.board ?? {};
    // A move that is still on its way may be a mistake, which only the server can tell.
    if (hint && !this.#session.waiting) return this.#showHint(hint);
    if (this.#asking || !this.#reachable()) return;
    this.#asking = true;
    this.say({ text: gettext("Looking for a hint…") });
    const waiting = this.#notice;
    let answer = await this.#session.move({ type: "hint" });
    for (let tries = 1; answer.code === "board_changed" && tries < HINT_TRIES; tries++) {
      answer = await this.#session.move({ type: "hint" });
    }
    this.#asking = false;
    const standing = this.#session.state.board?.hint;
    if (answer.type === "error") this.refused(answer);
    else if (this.#notice === waiting) standing ? this.#showHint(standing) : this.dismiss();
  }

  applyHint() {
    const [cell] = this.#session.state.board?.hint?.edits[0] ?? [];
    if (cell === undefined) return;
    announce(gettext("Hint applied"));
    this.#hands.move({ type: "apply_hint", clear_notes: preferences.clearNotes });
    this.#hands.select(cell);
  }

  rewind() {
    if (this.#reachable()) this.#hands.move({ type: "rewind" });
  }

  /** @param {Answer} error */
  refused({ code, message = "" }) {
    this.say({ tone: "error", text: message });
    const said = this.#notice;
    if (code !== "offline") return;
    this.#session.whenReachable().then(() => this.#notice === said && this.dismiss());
  }

  /** @param {BoardEvent} event */
  hear(event) {
    if (event.type === "hinted") this.#showHint(event.hint);
    if (event.type !== "edited") return;
    if (event.seat !== this.#session.state.you) {
      this.#sayWhoCleared(event);
    } else if (event.kept.length) {
      this.#sayKept(event.kept);
    } else if (event.cause === "rewind") {
      const text = event.changes.length
        ? gettext("Back at the last board on which every height was right.")
        : gettext("Every height is right so far.");
      this.say({ tone: "success", text });
    } else if (event.cause === "reset" && !this.#session.waiting) {
      this.say({ text: gettext("The grid is empty. Undo brings it back."), fleeting: true });
    }
  }

  /** @param {BoardState} board @param {number[]} heights @param {Fault[]} broken @returns {Card} */
  #choose(board, heights, broken) {
    if (this.clue !== null) return this.#lineCard(this.clue, heights, board.ticks);
    if (this.#notice) return this.#notice;
    if (board.hint && this.#hiddenHint !== board.hints) return this.#hintCard(board.hint, board);
    if (!heights.every(Boolean)) return { tone: "idle", text: this.#advice(board) };
    if (!broken.length) return { text: this.#waitingForVerdict() };
    const cluesFirst = [...broken].sort((a, b) => b.slots.length - a.slots.length);
    return this.#faultCard(gettext("The grid is full, but not right:"), cluesFirst);
  }

  #waitingForVerdict() {
    return this.#session.now() < (this.#session.state.game?.return_by ?? 0)
      ? gettext("The grid is full. Your place comes once the others have had time to reconnect.")
      : gettext("The grid is full. Waiting for the server to judge it.");
  }

  /** @param {BoardState} board */
  #advice(board) {
    const { canMove, connection, reachable, state } = this.#session;
    if (connection.status === "stopped" || state.game?.paused_at) return "";
    if (!canMove) return gettext("You are watching this game.");
    if (!reachable) {
      return state.room.mode === "solo"
        ? gettext("Play on. Your moves will be saved as soon as the server can take them.")
        : gettext("Play on. Your moves will count if the server gets them before the game ends.");
    }
    if (board.undo.length) return "";
    const values = { size: this.#puzzle.size };
    const rule = this.#puzzle.box
      ? gettext("Put 1 to {size} once in each row, column and box.", values)
      : gettext("Put 1 to {size} once in each row and column.", values);
    const clues = gettext(
      "A clue counts the buildings that it sees: taller ones hide shorter ones. Tap a clue to look.",
    );
    return `${rule} ${clues}`;
  }

  /** @param {number} slot @param {number[]} grid @param {number[]} ticks @returns {Card} */
  #lineCard(slot, grid, ticks) {
    const shape = geometry(this.#puzzle);
    const heights = shape.sightlines[slot].map((cell) => grid[cell]);
    const values = { wanted: this.#puzzle.clues[slot], seen: seen(heights) };
    const label = ticks.includes(slot) ? gettext("Untick") : gettext("Tick off");
    const actions = [{ label, run: () => this.#tick(slot) }];
    if (this.#hands.point) actions.push({ label: gettext("Point"), run: this.#hands.point });
    const impossible = impossibleClues(this.#puzzle, grid).find(({ slots }) => slots[0] === slot);
    const count = heights.every(Boolean)
      ? gettext("Wants {wanted}, sees {seen}.", values)
      : gettext("Wants {wanted}, sees {seen} so far.", values);
    return {
      tone: impossible && "error",
      text: impossible ? sentence(impossible) : count,
      line: { slot, heights, fromRight: slot >= 3 * shape.size },
      actions: this.#session.canMove ? actions : [],
      close: () => this.dismiss(),
    };
  }

  /** @param {Hint} hint @param {BoardState} board @returns {Card} */
  #hintCard({ kind, technique, text, cells, slots, edits }, board) {
    const narrowed = kind === "step" ? edits.filter(([, height]) => !height) : [];
    const struck = narrowed.map(([cell, , notes]) => [cell, board.cells[cell][1] & ~notes]);
    const targets = edits.map(([cell]) => cell);
    const apply = { label: gettext("Apply"), run: () => this.applyHint(), primary: true };
    const actions = [
      ...(edits.length ? [apply] : []),
      ...(kind === "wrong-height" ? this.#rewindAction() : []),
    ];
    return {
      tone: "hint",
      text,
      link: technique
        ? { label: gettext("Learn this technique"), href: `/learn/${technique}/` }
        : undefined,
      actions: this.#session.canMove ? actions : [],
      spotlight: { cells, slots, targets, struck: Object.fromEntries(struck) },
      close: () => this.dismiss(),
    };
  }

  /** @param {string} text @param {Fault[]} broken @returns {Card} */
  #faultCard(text, broken) {
    const cells = broken.flatMap((fault) => (fault.slots.length ? [] : fault.cells));
    const slots = broken.flatMap((fault) => fault.slots);
    const actions = this.#rewindAction();
    return {
      tone: "error",
      text,
      items: broken.map(sentence),
      footnote: actions.length ? gettext("Rewind counts as a hint.") : undefined,
      actions,
      spotlight: preferences.marking ? undefined : { cells, slots },
    };
  }

  #rewindAction() {
    const allowed = this.#session.canMove && this.#session.state.room.mode !== "race";
    return allowed ? [{ label: gettext("Rewind"), run: () => this.rewind() }] : [];
  }

  /** @param {Hint} hint */
  #showHint({ text }) {
    this.#notice = this.clue = null;
    this.#hiddenHint = 0;
    announce(gettext("Hint: {text}", { text }));
    this.#hands.redraw();
  }

  /** A grid that empties under one's hands needs a reason. The screen reader's is partners.js's.
   * @param {BoardEvent & {type: "edited"}} event */
  #sayWhoCleared({ seat, cause, changes }) {
    if (cause === "undo" && this.#notice?.fleeting) this.#notice = null;
    if (!changes.length || !["reset", "rewind"].includes(cause)) return;
    const values = { name: this.#session.member(seat)?.name ?? "" };
    const text =
      cause === "reset"
        ? gettext("{name} reset the grid, and can undo that.", values)
        : gettext("{name} rewound to the last board on which every height was right.", values);
    this.#notice = { text, fleeting: true, close: () => this.dismiss() };
    this.#hands.redraw();
  }

  /** @param {number[]} cells */
  #sayKept(cells) {
    this.#kept = [...new Set([...this.#kept, ...cells])];
    const text = ngettext(
      "A partner had changed {cell} meanwhile, so it stays as they left it.",
      "Partners had changed {count} cells meanwhile, so those stay as they left them.",
      this.#kept.length,
      { cell: geometry(this.#puzzle).cellName(this.#kept[0]) },
    );
    this.say({ tone: "hint", text, spotlight: { targets: this.#kept } });
  }

  /** @param {number} slot */
  #tick(slot) {
    this.#hands.move({ type: "tick", slot, on: !this.#session.state.board?.ticks.includes(slot) });
  }

  /** Only the server knows the solution. */
  #reachable() {
    if (!this.#session.reachable) this.refused(needsServer());
    return this.#session.reachable;
  }

  /** @param {Fault[]} broken */
  #announceFaults(broken) {
    const sentences = broken.map(sentence);
    const fresh = sentences.filter((text) => !this.#told.includes(text));
    if (fresh.length) announce(fresh.join(" "));
    this.#told = sentences;
  }
}

/** @param {Fault} fault */
function sentence({ text }) {
  return `${capitalised(text)}.`;
}
