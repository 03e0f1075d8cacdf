// The live view's boards, each with how its players are getting on.

/** @import { Session } from "../net/session.js" */
/** @import { Pupil, Puzzle, WatchedBoard } from "../types.js" */
import { Board } from "../board/board.js";
import { el, setAttributes, setText } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { gettext, listed, ngettext } from "../lib/i18n.js";
import { addTemplate, drawList, show } from "../room/parts.js";
import { presenceOf } from "../room/summary.js";
import { geometry } from "../rules/geometry.js";

const TONES = { moving: "accent", stuck: "warning", wrong: "error", solved: "success" };

export class Tile {
  #session;
  #puzzle;
  #parts;
  #board;
  /** @type {WatchedBoard | null} */
  #drawn = null;

  /** @param {Session} session @param {Puzzle} puzzle
   * @param {(stream: number, mistakes: boolean) => void} project */
  constructor(session, puzzle, project) {
    const holder = el("ul");
    this.#session = session;
    this.#puzzle = puzzle;
    this.#parts = addTemplate("tile", holder);
    this.#board = new Board(this.#parts.picture, puzzle);
    this.element = holder.children[0];
    this.#parts.project.addEventListener("click", () => {
      const board = this.#drawn;
      const mistakes = Boolean(board?.pupils.some(({ status }) => status === "wrong"));
      if (board) project(board.stream, mistakes);
    });
  }

  /** @param {WatchedBoard} board @param {string} name @param {string} technique its title
   * @param {(seat: number) => string} nameOf */
  draw(board, name, technique, nameOf) {
    const parts = this.#parts;
    if (board !== this.#drawn) {
      this.#drawn = board;
      this.#board.draw({ cells: board.cells, marking: false, spotlight: { failing: board.wrong } });
      show(parts, { spoken: this.#describe(board) });
    }
    const { team, pupils, hints } = board;
    show(parts, {
      name,
      technique,
      status: !team,
      pupils: team,
      hints: hints ? ngettext("{count} hint", "{count} hints", hints) : "",
    });
    setAttributes(parts.project, {
      "aria-label": gettext("Project the board of {name}", { name }),
    });
    const statuses = pupils.map((pupil) => statusOf(this.#session, pupil));
    const worst = statuses.includes("wrong") ? "wrong" : statuses.includes("stuck") && "stuck";
    setAttributes(this.element, { "data-status": worst });
    if (!team) return this.#drawBadge(parts.status, pupils[0]);
    const make = () => el("li", { class: "tile-line" }, el("bdi"), el("span"));
    drawList(parts.pupils, pupils, make, (item, pupil) => {
      setText(item.children[0], nameOf(pupil.seat));
      this.#drawBadge(item.children[1], pupil);
    });
  }

  /** @param {Element} badge @param {Pupil} pupil */
  #drawBadge(badge, pupil) {
    const status = statusOf(this.#session, pupil);
    const time = formatTime(this.#session.now() - (pupil.since ?? 0));
    const words = {
      moving: gettext("Moving"),
      stuck: gettext("Stuck {time}", { time }),
      wrong: gettext("Wrong {time}", { time }),
      solved: gettext("Solved"),
      out: gettext("Stopped"),
      gone: gettext("Gone"),
    };
    setText(badge, words[status]);
    setAttributes(badge, { class: badgeClass(status) });
  }

  /** @param {WatchedBoard} board */
  #describe({ cells, wrong }) {
    const shape = geometry(this.#puzzle);
    const values = {
      filled: cells.filter(([height, , by]) => height && by).length,
      all: this.#puzzle.givens.filter((given) => !given).length,
      cells: listed(wrong.map((cell) => shape.cellName(cell))),
    };
    return wrong.length
      ? gettext("Cells filled: {filled} of {all}. Wrong: {cells}.", values)
      : gettext("Cells filled: {filled} of {all}.", values);
  }
}

/** Someone who is not connected is not stuck. @param {Session} session @param {Pupil} pupil */
export function statusOf(session, { seat, status }) {
  const solving = status !== "solved" && status !== "out";
  return solving && presenceOf(session, seat) === "gone" ? "gone" : status;
}

/** @param {string} status */
export function badgeClass(status) {
  return `badge ${TONES[/** @type {keyof typeof TONES} */ (status)] ?? ""}`;
}
