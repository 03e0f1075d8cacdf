// What the game has to say: hints, checks, faults, refusals, and the view from a clue.

/** @import { Session } from "../net/session.js" */
/** @import { Fault } from "../rules/rules.js" */
/** @import { Answer, BoardEvent, BoardState, Hint, Move } from "../types.js" */
/** @import { Puzzle } from "../frames.js" */
/** @import { Card } from "./card.js" */
import { capitalised } from "../board/describe.js";
import { announce } from "../lib/announce.js";
import { byId } from "../lib/dom.js";
import { gettext, interpolate, ngettext } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";
import { needsServer } from "../net/session.js";
import { geometry } from "../rules/geometry.js";
import { faults, impossibleClues, readings } from "../rules/rules.js";
import { symbolsOf } from "../rules/symbols.js";
import { heightsOf } from "../state/board.js";
import { CardView } from "./card.js";
import { HintReader } from "./hint.js";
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
  #reader = new HintReader();
  #asking = false;
  /** Cells that partners' work kept from this player's latest moves. @type {number[]} */
  #kept = [];
  /** The faults that the player has been told of. @type {string[]} */
  #told = [];
  #toldRight = false;

  /** @param {Session} session @param {Puzzle} puzzle @param {Hands} hands */
  constructor(session, puzzle, hands) {
    this.#session = session;
    this.#puzzle = puzzle;
    this.#hands = hands;
    this.#view = new CardView(byId("coach"), hands.refocus, symbolsOf(puzzle).park);
  }

  /** @param {BoardState} board @returns what the grid should show of it */
  draw(board) {
    const heights = heightsOf(board.cells);
    const broken = faults(this.#puzzle, heights);
    this.#announceFaults(preferences.marking || heights.every(Boolean) ? broken : []);
    this.#announceRight(this.#session.canMove && heights.every(Boolean) && !broken.length);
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
    const { hint, hints } = this.#session.state.board ?? {};
    const showing = this.#hiddenHint !== hints && !this.#notice && this.clue === null;
    // A move that is still on its way may be a mistake, which only the server can tell.
    if (hint && !this.#session.waiting) return this.showHint(showing ? 1 : 0);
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
    else if (this.#notice === waiting) standing ? this.showHint() : this.dismiss();
  }

  /** Shows the standing hint, and reads it out. @param {number} [pages] how far to move on in it */
  showHint(pages = 0) {
    const { board } = this.#session.state;
    if (!board?.hint) return;
    this.#notice = this.clue = null;
    this.#hiddenHint = 0;
    this.#reader.turn(board.hint, board.hints, pages);
    const { text, progress } = this.#hintCard(board.hint, board);
    announce(progress ? `${progress}: ${text}` : gettext("Hint: {text}", { text }));
    this.#hands.redraw();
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
    if (event.type === "hinted") this.showHint();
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
    if (!broken.length) return this.#waitingForVerdict();
    const cluesFirst = [...broken].sort((a, b) => b.slots.length - a.slots.length);
    return this.#faultCard(gettext("The grid is full, but not right:"), cluesFirst);
  }

  /** @returns {Card} */
  #waitingForVerdict() {
    const { reachable, state } = this.#session;
    if (!reachable) return this.#rightButUnjudged();
    const text =
      this.#session.now() < (state.game?.return_by ?? 0)
        ? gettext("The grid is full. Your place comes once the others have had time to reconnect.")
        : gettext("The grid is full. Waiting for the server to judge it.");
    return { text };
  }

  /** @returns {Card} */
  #rightButUnjudged() {
    const { game, room } = this.#session.state;
    const text =
      typeof game?.device_clock === "number"
        ? gettext("The grid is right. It joins your history once the server has judged it.")
        : gettext("The grid is right. The verdict and your time come when the server is back.");
    // Only a page with a service worker can be left, and have its moves sent from another.
    const mayLeave = room.rules.stored && !game?.daily && navigator.serviceWorker?.controller;
    const others = {
      label: gettext("Other games"),
      run: () => location.assign(sitePath("/offline/")),
    };
    return { tone: "success", text, actions: mayLeave ? [others] : [] };
  }

  /** @param {BoardState} board */
  #advice(board) {
    const { canMove, connection, reachable, state } = this.#session;
    if (connection.status === "stopped" || state.game?.paused_at) return "";
    if (!canMove) return gettext("You are watching this game.");
    if (!reachable) {
      return state.room.rules.private
        ? gettext("Play on. Your moves will be saved as soon as the server can take them.")
        : gettext("Play on. Your moves will count if the server gets them before the game ends.");
    }
    const number = board.trials[state.you]?.length;
    if (number) return gettext("Trial {number}: keep it if it works, or discard it.", { number });
    return board.undo.length ? "" : gettext("Tap a clue to look along its line.");
  }

  /** @param {number} slot @param {number[]} grid @param {number[]} ticks @returns {Card} */
  #lineCard(slot, grid, ticks) {
    const shape = geometry(this.#puzzle);
    const heights = shape.sightlines[slot].map((cell) => grid[cell]);
    const values = { ...Object(readings(this.#puzzle, heights)), wanted: this.#puzzle.clues[slot] };
    const label = ticks.includes(slot) ? gettext("Untick") : gettext("Tick off");
    const actions = [{ label, run: () => this.#tick(slot) }];
    if (this.#hands.point) actions.push({ label: gettext("Point"), run: this.#hands.point });
    const impossible = impossibleClues(this.#puzzle, grid).find(({ slots }) => slots[0] === slot);
    const { progress, progress_when_full } = this.#puzzle.rules;
    const count = interpolate(heights.every(Boolean) ? progress_when_full : progress, values);
    return {
      tone: impossible && "error",
      text: impossible ? sentence(impossible) : count,
      line: { slot, heights, fromRight: slot >= 3 * shape.size },
      actions: this.#session.canMove ? actions : [],
      close: () => this.dismiss(),
    };
  }

  /** @param {Hint} hint @param {BoardState} board @returns {Card} */
  #hintCard(hint, board) {
    this.#reader.turn(hint, board.hints);
    const card = this.#reader.card(hint, {
      turn: (pages) => this.showHint(pages),
      apply: this.#session.canMove ? () => this.applyHint() : undefined,
    });
    if (hint.kind === "wrong-height" && card.spotlight?.targets?.length) {
      card.actions?.push(...this.#rewindAction());
    }
    return { ...card, close: () => this.dismiss() };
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
    const allowed = this.#session.canMove && this.#session.state.room.rules.hints;
    return allowed ? [{ label: gettext("Rewind"), run: () => this.rewind() }] : [];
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

  /** With no server to give the verdict, this news replaces any other message.
   * @param {boolean} right */
  #announceRight(right) {
    const unjudged = right && !this.#session.reachable;
    if (unjudged && !this.#toldRight) {
      this.#notice = this.clue = null;
      announce(this.#rightButUnjudged().text);
    }
    this.#toldRight = unjudged;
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
