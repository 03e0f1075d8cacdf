// The other players on a shared board: their cursors, their pings, and their moves in words.

/** @import { Board } from "../board/board.js" */
/** @import { Session } from "../net/session.js" */
/** @import { BoardEvent, Pointed, Puzzle } from "../types.js" */
import { describeContent, describeMarkup } from "../board/describe.js";
import { announce } from "../lib/announce.js";
import { el, setAttributes, setProperties, setText } from "../lib/dom.js";
import { colourOf, initials } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { geometry } from "../rules/geometry.js";
import { nameOf } from "../state/people.js";
import { preferences } from "./preferences.js";

const PING_LASTS = 3000;
const NAME_LASTS = 4000;

export class Partners {
  #session;
  #puzzle;
  #shape;
  #layer = el("div", { class: "partners", "aria-hidden": "true" });
  /** By seat. @type {Map<number, HTMLElement>} */
  #cursors = new Map();
  /** By seat. @type {Map<number, HTMLElement>} */
  #pings = new Map();
  /** The timers that shorten cursors' names, by seat. @type {Map<number, number>} */
  #nameTimers = new Map();

  /** @param {Session} session @param {Puzzle} puzzle @param {Board} board */
  constructor(session, puzzle, board) {
    this.#session = session;
    this.#puzzle = puzzle;
    this.#shape = geometry(puzzle);
    board.grid.after(this.#layer);
  }

  /** Names by seat, once there is more than one player to tell apart. */
  authors() {
    const players = this.#session.state.members.filter((member) => member.seated);
    if (players.length < 2) return undefined;
    return new Map(players.map(({ seat }) => [seat, this.#name(seat)]));
  }

  draw() {
    const { presence, state, connection } = this.#session;
    const live = connection.status === "online" && state.game?.phase === "playing";
    const cellOf = (/** @type {number} */ seat) => presence.cursors[seat] ?? -1;
    const onGrid = (/** @type {number} */ seat) =>
      cellOf(seat) >= 0 && cellOf(seat) < this.#shape.size ** 2;
    const seats = live ? presence.here.filter((seat) => seat !== state.you && onGrid(seat)) : [];
    for (const [seat, cursor] of this.#cursors) {
      if (seats.includes(seat)) continue;
      cursor.remove();
      this.#cursors.delete(seat);
    }
    seats.forEach((seat, index) => {
      const cursor = this.#cursors.get(seat) ?? this.#addMarker("cursor", seat);
      const stacked = seats.slice(0, index).filter((other) => cellOf(other) === cellOf(seat));
      this.#cursors.set(seat, cursor);
      setText(cursor.children[0], this.#name(seat));
      setAttributes(cursor, { "data-initials": initials(this.#name(seat)) });
      if (cursor.dataset.at !== String(cellOf(seat)))
        this.#showNameBriefly(seat, cursor, cellOf(seat));
      this.#place(cursor, this.#shape.place(cellOf(seat)), stacked.length);
    });
  }

  /** @param {Pointed} point */
  point({ seat, cell, slot }) {
    const place = slot === null ? this.#shape.place(cell ?? 0) : this.#placeOfSlot(slot);
    const ping = this.#addMarker("ping", seat);
    this.#pings.get(seat)?.remove();
    this.#pings.set(seat, ping);
    setText(ping.children[0], this.#name(seat));
    this.#place(ping, place, 0);
    setTimeout(() => ping.remove(), PING_LASTS);
    const what = slot === null ? this.#shape.cellName(cell ?? 0) : this.#shape.clueName(slot);
    this.#announce(gettext("{name} points at {what}", { name: this.#name(seat), what }));
  }

  /** @param {BoardEvent} event */
  hear(event) {
    if (event.type !== "edited" || event.seat === this.#session.state.you) return;
    const [name, { cause, changes, markup, trials }] = [this.#name(event.seat), event];
    /** @type {Record<string, string | undefined>} */
    const ofTrials = {
      try: gettext("{name} began a trial", { name }),
      keep: gettext("{name} kept their trial", { name }),
      discard: gettext("{name} discarded their trial", { name }),
    };
    if (ofTrials[cause]) return this.#announce(ofTrials[cause]);
    const cells = new Set([...changes, ...markup].map(([cell]) => cell));
    const [[cell], { board }] = [cells, this.#session.state];
    if (!cells.size || !board) return;
    const content = [
      describeContent(this.#puzzle, changes[0]?.[1] ?? board.cells[cell]),
      describeMarkup(this.#puzzle, board.markup[cell]),
      trials && gettext("in trial {number}", { number: trials }),
    ];
    const values = {
      name,
      cell: this.#shape.cellName(cell),
      content: content.filter(Boolean).join(", "),
    };
    if (cells.size > 1 && ["mark", "colour", "erase"].includes(cause)) {
      const count = cells.size;
      return this.#announce(
        ngettext("{name} changed {count} cell", "{name} changed {count} cells", count, values),
      );
    }
    /** @type {Record<string, string | undefined>} */
    const sentences = {
      fill_notes: gettext("{name} filled in the notes", { name }),
      reset: gettext("{name} reset the grid", { name }),
      rewind: gettext("{name} rewound the grid", { name }),
      apply_hint: gettext("{name} applied the hint", { name }),
      undo: gettext("{name} undid a move at {cell}", values),
      redo: gettext("{name} redid a move at {cell}", values),
    };
    this.#announce(sentences[cause] ?? gettext("{name}, {cell}: {content}", values));
  }

  /** A name covers part of the next cell, so it shrinks to initials once its cursor rests.
   * @param {number} seat @param {HTMLElement} cursor @param {number} cell */
  #showNameBriefly(seat, cursor, cell) {
    setAttributes(cursor, { "data-at": cell, "data-resting": false });
    clearTimeout(this.#nameTimers.get(seat));
    const shorten = () => setAttributes(cursor, { "data-resting": true });
    this.#nameTimers.set(seat, setTimeout(shorten, NAME_LASTS));
  }

  /** @param {string} text */
  #announce(text) {
    if (preferences.announcePartners) announce(text);
  }

  /** @param {number} seat */
  #name(seat) {
    // The entries of somebody who was kicked stay on the board.
    return nameOf(this.#session.state, seat) || (this.#session.member(seat)?.name ?? "");
  }

  /** @param {"cursor" | "ping"} kind @param {number} seat */
  #addMarker(kind, seat) {
    const marker = el("div", { class: kind, "data-colour": colourOf(seat) }, el("span"));
    return this.#layer.appendChild(marker);
  }

  /** @param {HTMLElement} marker @param {{row: number, column: number}} place @param {number} stacked */
  #place(marker, { row, column }, stacked) {
    setProperties(marker, { row, column, stacked });
    // A name grows towards the middle, so that it stays on the screen.
    setAttributes(marker, { "data-east": column >= this.#shape.size / 2, "data-north": row < 0 });
  }

  /** The middle of a clue, in cells. @param {number} slot */
  #placeOfSlot(slot) {
    const { size } = this.#shape;
    const [side, along] = [Math.floor(slot / size), slot % size];
    const across = side % 2 ? size - 0.125 : -0.875;
    return side < 2 ? { row: across, column: along } : { row: along, column: across };
  }
}
