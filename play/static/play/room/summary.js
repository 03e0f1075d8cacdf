// What follows from a room's state: presence, rankings and their wording. It uses no DOM.

/** @import { Member, Presence, Puzzle, RoomState } from "../types.js" */
/** @typedef {NonNullable<RoomState["field"]>} Field */
import { colourOf, formatTime, kindName } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { peopleOf } from "../state/people.js";

/**
 * @typedef {object} Row one line of a list of scores
 * @property {number} seat 0 for a recording
 * @property {string} name
 * @property {number | null} place
 * @property {number} share of a full bar
 * @property {string} figure
 * @property {number} [colour] as on a co-op board
 * @property {boolean} [out] has given up
 * @property {number} [position] in a large field, while it races
 * @property {boolean} [gap] whether racers before it are left out
 */

const NEIGHBOURS = 2;

const { compare } = new Intl.Collator(undefined, { numeric: true });

/** @param {{name: string}} a @param {{name: string}} b */
export const byName = (a, b) => compare(a.name, b.name);

/** @param {{presence: Presence}} session @param {number} seat */
export function presenceOf({ presence: { here, away } }, seat) {
  if (away.includes(seat)) return "away";
  // Until the first presence frame arrives, everyone counts as here.
  return here.includes(seat) || !(here.length + away.length) ? "here" : "gone";
}

/** @param {Puzzle | null | undefined} puzzle */
const blanksOf = (puzzle) => puzzle?.givens.filter((given) => !given).length || 1;

/** A finishing time, to the tenth of a second. @param {number} time */
const exactTime = (time) => `${formatTime(time)}.${Math.floor(time / 100) % 10}`;

/** @param {number} team */
export const teamName = (team) => gettext("Team {team}", { team });

/** @param {number} count */
const cells = (count) => ngettext("{count} cell", "{count} cells", count);

/**
 * The field of a race: finishers by place, then the rest by cells filled. It may be of teams.
 * @param {RoomState} state @param {number} elapsed @returns {Row[]}
 */
export function raceRows(state, elapsed) {
  const { game, members, progress } = state;
  const blanks = blanksOf(game?.puzzle);
  /** @param {number} seat @param {string} name @param {number} filled @param {Member["result"]} result */
  const row = (seat, name, filled, result) => {
    const { time = null, place = null, gave_up: out = false } = result ?? {};
    if (time !== null) return { seat, name, place, share: 1, figure: exactTime(time), out };
    const figure = out ? gettext("gave up") : `${filled}/${blanks}`;
    return { seat, name, place, share: filled / blanks, figure, out };
  };
  const seated = peopleOf(state).filter(({ seated }) => seated);
  const rows = seated.flatMap(({ seat, name, team, result }) => {
    if (!team) return row(seat, name, result?.cells ?? progress[seat] ?? 0, result);
    // A team has one row, which goes by your seat if you are in it.
    const all = seated.filter((member) => member.team === team);
    if (seat !== (all.find((member) => member.seat === state.you) ?? all[0]).seat) return [];
    const filled = Math.max(...all.map((member) => progress[member.seat] ?? 0));
    const stayer = all.find((member) => !member.result?.gave_up) ?? all[0];
    return row(seat, teamName(team), filled, stayer.result);
  });
  if (game?.recording) {
    const { time, progress: steps } = game.recording;
    const place = 1 + members.filter(({ result }) => (result?.time ?? Infinity) <= time).length;
    const done = elapsed >= time || game.phase === "over";
    const filled = steps.findLast(([at]) => at <= elapsed)?.[1] ?? 0;
    const result = done ? { time, place, gave_up: false, cells: blanks } : null;
    rows.push(row(0, gettext("Recording"), filled, result));
  }
  if (state.field) return ofLargeField(state, state.field, rows);
  const last = rows.length + members.length;
  return rows.sort(
    (a, b) => (a.place ?? last) - (b.place ?? last) || +a.out - +b.out || b.share - a.share,
  );
}

/** The leaders, those around you and those that you look for.
 * @param {RoomState} state @param {Field} field @param {Row[]} rows */
function ofLargeField({ you, game }, { positions, found }, rows) {
  const at = (/** @type {Row} */ { seat, place }) => place ?? positions[seat] ?? 0;
  return rows
    .sort((a, b) => at(a) - at(b))
    .filter(({ seat }, index) => {
      const isNear = seat === you || Math.abs(positions[seat] - positions[you]) <= NEIGHBOURS;
      return positions[seat] <= index + 1 || isNear || found.includes(seat);
    })
    .map((row, index, kept) => ({
      ...row,
      position: game?.phase === "playing" && !row.out ? at(row) : undefined,
      gap: index > 0 && at(row) > at(kept[index - 1]) + 1,
    }));
}

/** How many race, and how many have finished. @param {RoomState} state @param {Row[]} rows */
export function fieldSize({ field }, rows) {
  const places = rows.map(({ place }) => place ?? 0);
  if (!field) return { count: rows.length, done: places.filter(Boolean).length };
  // Your own place may be newer than the counts.
  return { count: field.counts.racers, done: Math.max(field.counts.finished, ...places) };
}

/** The heights that each partner has on the board. @param {RoomState} state @returns {Row[]} */
export function teamRows(state) {
  const { game, board } = state;
  const rows = peopleOf(state)
    .filter(({ seated }) => seated)
    .map(({ seat, name }) => {
      const count = board?.cells.filter(([height, , by]) => height && by === seat).length ?? 0;
      const share = count / blanksOf(game?.puzzle);
      return { seat, name, place: null, share, figure: cells(count), colour: colourOf(seat) };
    });
  return rows.sort((a, b) => b.share - a.share);
}

/**
 * The server's standings, of the series or of all the room's games.
 * @param {RoomState} state @param {"series" | "room"} of @returns {Row[]}
 */
export function standings(state, of) {
  const racing = state.room.rules.race;
  const names = new Map(peopleOf(state).map(({ seat, name }) => [seat, name]));
  const listed = state.standings[of].filter(({ seat }) => names.has(seat));
  return listed.map(({ seat, place, points }) => ({
    seat,
    name: names.get(seat) ?? "",
    place,
    colour: racing ? undefined : colourOf(seat),
    share: points / (listed[0].points || 1),
    figure: racing ? ngettext("{count} point", "{count} points", points) : cells(points),
  }));
}

/** The series' standings, once a race of it is over. @param {RoomState} state */
export function seriesRows(state) {
  const { room, game } = state;
  const shown = game?.phase === "over" && Math.max(room.round, room.rounds) > 1;
  return shown ? standings(state, "series") : [];
}

/** The puzzle being played, or else the next one. @param {RoomState} state */
export function kindOf({ room, game }) {
  const { size, level } = game?.puzzle ?? room;
  return kindName(size, (game?.puzzle?.rules ?? room).variant, level);
}

/** The rules of the puzzle in play, or of the one to come. A pasted one's are not known yet.
 * @param {RoomState} state @param {Record<string, string | undefined>} lines by variant */
export function rulesOf({ room, game }, lines) {
  return game?.puzzle?.rules.sentence ?? (room.chosen ? "" : lines[room.variant]);
}
