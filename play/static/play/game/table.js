// One game's board, joined to the session: moves go out, and the state comes back to be drawn.

/** @import { Session } from "../net/session.js" */
/** @import { BoardEvent, Move, RoomEvent } from "../types.js" */
/** @import { Puzzle } from "../frames.js" */
import { Editor } from "../board/editor.js";
import { tool } from "../board/keypad.js";
import { shortcutOf } from "../board/keys.js";
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { Coach } from "./coach.js";
import { Partners } from "./partners.js";
import { preferences } from "./preferences.js";

const ICONS = {
  check: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM8 12.5l3 3 5-6",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  point: "M12 21s-7-6-7-11a7 7 0 0 1 14 0c0 5-7 11-7 11zM12 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
};

export class Table {
  #session;
  #over = false;
  /** @type {Record<string, (() => void) | undefined>} */
  #shortcuts = {};

  /** @param {Session} session @param {Puzzle} puzzle */
  constructor(session, puzzle) {
    const { rules } = session.state.room;
    const [board, keypad, tools, toolbox] = ["board", "keypad", "tools", "toolbox"].map(byId);
    const places = { board, keypad, tools, toolbox };
    this.#session = session;
    /** @type {Coach} */
    this.coach = new Coach(session, puzzle, {
      redraw: () => this.draw(),
      move: (move) => this.#move(move),
      refocus: () => this.editor.focus(),
      select: (cell) => this.editor.board.focusFrom(cell, [0, 0]),
      point: rules.team ? () => this.#point() : null,
    });
    /** @type {Editor} */
    this.editor = new Editor(places, puzzle, {
      onMove: (move) => this.#move(move),
      onClue: (slot) => this.coach.lookAlong(slot),
      onIgnore: (text) => this.coach.say({ text, fleeting: true }),
      onSelect: (cell) => {
        this.coach.selected(cell);
        if (rules.team && session.canMove) session.signal({ type: "cursor", cell });
      },
    });
    this.partners = rules.team ? new Partners(session, puzzle, this.editor.board) : null;

    this.#addTool(gettext("Check"), ICONS.check, "c", () => this.coach.check());
    if (rules.hints) {
      this.#addTool(gettext("Hint"), ICONS.hint, "h", () => this.coach.askForHint());
      this.#shortcuts.b = () => this.coach.showHint(-1);
      this.#shortcuts.a = () => this.coach.applyHint();
    }
    if (rules.team) {
      this.#addTool(gettext("Point"), ICONS.point, "p", () => this.#point());
      // Clear the cursor left from the last game.
      if (session.canMove) session.signal({ type: "cursor", cell: null });
    }
  }

  draw() {
    const { state, canMove } = this.#session;
    if (!state.board) return;
    const { marking, towers, heightFirst, clearNotes, moreTools } = preferences;
    const over = state.game?.phase === "over" || Boolean(this.#session.me?.result);
    const solved = state.game?.ending === "solved" || Boolean(this.#session.me?.result?.time);
    // Show the finished grid with nothing selected.
    if (over && !this.#over) this.editor.selected = this.coach.clue = null;
    this.#over = over;
    const { clue, spotlight } = this.coach.draw(state.board);
    const authors = this.partners?.authors();
    this.editor.draw(state.board, {
      ...{ marking, towers, heightFirst, clearNotes, moreTools, clue, spotlight, authors },
      // A grid that was solved in a trial is in doubt no longer.
      trials: solved ? {} : state.board.trials,
      seat: state.you,
      readOnly: !canMove,
    });
    this.partners?.draw();
  }

  /** @param {BoardEvent | RoomEvent} event */
  hear(event) {
    if (event.type !== "edited" && event.type !== "hinted") return;
    this.coach.hear(/** @type {BoardEvent} */ (event));
    this.partners?.hear(/** @type {BoardEvent} */ (event));
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const name = shortcutOf(event);
    const shortcut = this.#session.canMove && !event.repeat && this.#shortcuts[name];
    if (shortcut) {
      event.preventDefault();
      shortcut();
    } else if (name === "escape") {
      if (!this.coach.dismiss()) this.editor.select(null);
    } else {
      this.editor.handleKey(event);
    }
  }

  /** @param {Move} move */
  #move(move) {
    if (!this.#session.canMove) return;
    this.coach.moved();
    this.#session.move(move);
  }

  #point() {
    const [slot, cell] = [this.coach.clue, this.editor.selected];
    if (slot !== null) this.#session.signal({ type: "point", slot });
    else if (cell !== null) this.#session.signal({ type: "point", cell });
    else this.coach.say({ text: gettext("Select a cell or a clue to point at.") });
  }

  /** @param {string} label @param {string} icon @param {string} key @param {() => void} action */
  #addTool(label, icon, key, action) {
    this.#shortcuts[key] = action;
    byId("tools").append(tool(label, icon, key.toUpperCase(), action));
  }
}
