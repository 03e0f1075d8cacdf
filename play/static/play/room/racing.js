// What both a racer's page and the projector say of a race.

/** @import { Session } from "../net/session.js" */
/** @import { RoomState } from "../types.js" */
import { el, setAttributes, setText } from "../lib/dom.js";
import { colourOf, formatTime } from "../lib/format.js";
import { gettext, listed, ngettext } from "../lib/i18n.js";
import { peopleOf } from "../state/people.js";
import { drawList } from "./parts.js";
import { presenceOf } from "./summary.js";

/** Draws now, after each change, and as the server's clock runs.
 * @param {Session} session @param {() => void} draw */
export function drawLive(session, draw) {
  let timer = 0;
  const tick = () => {
    draw();
    clearTimeout(timer);
    const { game, room } = session.state;
    const since = session.now() - (game?.starts_at ?? room.gather_until ?? 0);
    timer = setTimeout(tick, 1010 - (((since % 1000) + 1000) % 1000));
  };
  session.subscribe(tick);
}

/** Whole seconds, by the server's clock. @param {Session} session @param {number | null} moment */
export function secondsUntil(session, moment) {
  return Math.max(0, Math.ceil(((moment ?? 0) - session.now()) / 1000));
}

/** @param {Session} session */
export function timeLeft(session) {
  const time = formatTime(1000 * secondsUntil(session, session.state.game?.deadline ?? null));
  return gettext("{time} left", { time });
}

/** @param {RoomState} state */
export function roundOf({ room: { round, rounds, quick }, game }) {
  if (quick) return gettext("Quick race");
  const shown = game ? round : round < rounds ? round + 1 : 1;
  const total = Math.max(shown, rounds); // the host may have shortened the series since
  if (total === 1) return gettext("Race");
  return gettext("Race {round} of {rounds}", { round: shown, rounds: total });
}

/** Why the race is unrated for everyone, if it is. @param {RoomState} state */
export function whyUnrated({ room, game, members, field }) {
  if (room.rules.classroom) return ""; // nobody there expects a rating
  if (game?.interrupted) {
    return gettext("Interrupted: the server was down for part of this race, so it is unrated.");
  }
  if (!game && room.watched) return gettext("Unrated: the host can see the boards.");
  if (game?.watched) return gettext("Unrated: the host could see the boards.");
  if (game?.recording) return gettext("Unrated: your rival is a recording of an earlier solve.");
  if (game ? !game.dealt : room.chosen) return gettext("Unrated: the host chose this puzzle.");
  const alone = game && !field && members.filter(({ seated }) => seated).length < 2;
  return alone ? gettext("Unrated: there is only one racer.") : "";
}

/** @param {{place: number | null, name: string}[]} rows @param {boolean} ofSeries */
export function winnersOf(rows, ofSeries) {
  const names = rows.filter(({ place }) => place === 1).map(({ name }) => name);
  const values = { names: listed(names) };
  if (!names.length) return gettext("The race is over");
  if (!ofSeries) return gettext("{names} wins", values);
  return ngettext("{names} wins the series", "{names} share the series", names.length, values);
}

/** Lists those who would start, with their ready marks, and says how many they are.
 * @param {Session} session @param {HTMLElement} list */
export function drawEntrants(session, list) {
  const { room, you, field } = session.state;
  const entrants = peopleOf(session.state).filter(({ playing }) => playing);
  entrants.sort((a, b) => (a.team ?? 0) - (b.team ?? 0));
  const make = () => el("li", {}, el("bdi"), el("span", { class: "visually-hidden" }));
  const count = field?.counts.players ?? entrants.length;
  const ready = field?.counts.ready ?? entrants.filter((member) => member.ready).length;
  if (count > entrants.length) {
    const name = ngettext("and {count} more", "and {count} more", count - entrants.length);
    entrants.push({ ...entrants[0], seat: 0, name, ready: false });
  }
  drawList(list, entrants, make, (item, { seat, name, ready, team }) => {
    setAttributes(item, {
      "data-colour": colourOf(team ?? seat),
      "data-presence": presenceOf(session, seat),
      "data-ready": ready,
      "data-you": seat === you,
    });
    setText(item.children[0], team ? `${team} · ${name}` : name);
    setText(item.children[1], ready ? gettext(", ready") : "");
  });
  if (room.quick) return ngettext("{count} racer", "{count} racers", count);
  if (room.rules.practice) return ngettext("{count} player", "{count} players", count);
  return ngettext("{count} racer, {ready} ready", "{count} racers, {ready} ready", count, {
    ready,
  });
}
