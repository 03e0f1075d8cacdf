// The live view's page: every board of a room, and what the class needs, for a host who watches.

/** @import { WatchedBoard } from "../types.js" */
/** @import { Need } from "./needs.js" */
import { announce } from "../lib/announce.js";
import { byId, el, setAttributes, setProperties, setText } from "../lib/dom.js";
import { gettext, listed, ngettext } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";
import { openSession } from "../net/open.js";
import { ask, dealButton, stopButton } from "../room/controls.js";
import { addTemplate, drawList, partsOf, show } from "../room/parts.js";
import * as racing from "../room/racing.js";
import { byName, kindOf, teamName } from "../room/summary.js";
import { withRealNames } from "./names.js";
import { needsOf } from "./needs.js";
import { mountTeams } from "./teams.js";
import { badgeClass, statusOf, Tile } from "./tiles.js";
import { solvedSoFar, techniqueTitles } from "./words.js";

const ASSIGNED_SHOWN_FOR = 20_000; // it covers boards, and the group's page has the same link

const page = byId("live-view");
const parts = partsOf(page);
const titles = techniqueTitles();
const ladder = Object.keys(titles);
const session = openSession(page.dataset.code ?? "", { watch: true });
const people = withRealNames(session, page.dataset.names, draw);

/** By stream. @type {Map<number, WatchedBoard>} */
const boards = new Map();
/** @type {Map<number, Tile>} */
const tiles = new Map();
let boardsOfGame = 0;
/** @type {Need[]} */
let needs = [];

session.signal({ type: "follow_boards" });
session.on("boards", (frame) => {
  if (frame.whole) boards.clear();
  for (const board of frame.boards) boards.set(board.stream, board);
  boardsOfGame = frame.game;
});
session.subscribe(() => {
  const { status, reason } = session.connection;
  const offline = status === "offline" ? gettext("Reconnecting…") : "";
  show(parts, { trouble: reason?.message ?? offline });
});

await session.ready;
dealButton(session, parts.start, "start", parts.refusal);
stopButton(session, parts.stop, parts.refusal);
parts.watch.addEventListener("click", watch);
parts.unwatch.addEventListener("click", () =>
  ask(session, { type: "watch_boards", on: false }, parts.refusal),
);
parts.clear.addEventListener("click", () => project(null, false));
if (parts.teams) mountTeams(session, parts);
racing.drawLive(session, draw);
// Watching costs a race its rating, so there the host is asked first.
if (session.state.room.rules.classroom && !session.me?.playing && !whyBarred()) watch();

async function watch() {
  if (session.me?.playing) await ask(session, { type: "role", playing: false }, parts.refusal);
  ask(session, { type: "watch_boards", on: true }, parts.refusal);
}

/** @param {number | null} stream @param {boolean} mistakes */
async function project(stream, mistakes) {
  const { code } = await ask(session, { type: "project", stream, mistakes }, parts.refusal);
  if (!code && stream) announce(gettext("That position is on the projector."));
}

/** @param {string} technique */
async function setHomework(technique) {
  const form = /** @type {HTMLFormElement} */ (parts.homework);
  const body = new FormData(form);
  body.set("technique", technique);
  setText(parts.refusal, "");
  setText(parts.assigned, gettext("Choosing the puzzles…"));
  const { message, url } = await fetch(form.action, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({
      message: gettext("That needs the server. Try again once you are connected."),
    }));
  parts.assigned.replaceChildren(
    ...(url ? [el("a", { href: url, target: "_blank" }, message)] : []),
  );
  if (!url) setText(parts.refusal, message);
  const link = parts.assigned.firstElementChild;
  setTimeout(() => link?.matches(":focus") || link?.remove(), ASSIGNED_SHOWN_FOR);
}

function whyBarred() {
  const { room, game, you } = session.state;
  if (room.owner !== you) return gettext("This room now belongs to another host.");
  const isRacing = room.rules.race && session.me?.seated && game?.phase !== "over";
  return isRacing ? gettext("You are in this race, so you cannot see its boards.") : "";
}

function draw() {
  const { state, me } = session;
  const { room, game, you } = state;
  const [hosting, running] = [room.host === you, game && game.phase !== "over"];
  const open = room.watched && room.owner === you;
  if (!open || game?.number !== boardsOfGame) boards.clear();
  const names = new Map(people().map(({ seat, name }) => [seat, name]));
  const nameOf = (/** @type {number} */ seat) => names.get(seat) ?? `#${seat}`;
  drawCounts();
  drawNeeds(nameOf);
  drawTiles(nameOf);
  const barred = whyBarred();
  const next = room.rules.race ? gettext("Next race") : gettext("Next puzzle");
  show(parts, {
    detail: details().filter(Boolean).join(" · "),
    start: hosting && !running && (game ? next : gettext("Start")),
    stop: hosting && game?.phase === "playing",
    closed: !open,
    open,
    barred,
    watch:
      !barred && (me?.playing ? gettext("Stop playing, and watch") : gettext("Watch the boards")),
    empty: open && !boards.size ? whyEmpty() : "",
    summary: boards.size && (running || needs.length),
    wall: boards.size,
    projected: state.projected,
  });
}

function details() {
  const { state } = session;
  const { game, room } = state;
  const count =
    state.field?.counts.players ?? state.members.filter(({ playing }) => playing).length;
  if (!game) return [kindOf(state), ngettext("{count} player", "{count} players", count)];
  const clock = room.rules.race && game.phase === "playing" && racing.timeLeft(session);
  return [kindOf(state), game.phase === "over" ? gettext("Ended") : clock, solvedSoFar(state)];
}

function whyEmpty() {
  const { game, members, field } = session.state;
  if (field) return gettext("This room is too large for the live view. Use the projector.");
  if (!game?.puzzle) return gettext("The boards appear here when the game starts.");
  return members.some(({ seated, kicked }) => seated && !kicked)
    ? gettext("Loading…")
    : gettext("Nobody has a board yet.");
}

function drawCounts() {
  const statuses = [...boards.values()].flatMap(({ pupils }) =>
    pupils.map((pupil) => statusOf(session, pupil)),
  );
  /** @type {Record<string, (count: number) => string>} */
  const words = {
    moving: (count) => ngettext("{count} is moving", "{count} are moving", count),
    stuck: (count) => ngettext("{count} is stuck", "{count} are stuck", count),
    gone: (count) => ngettext("{count} is gone", "{count} are gone", count),
  };
  const rows = Object.entries(words).flatMap(([status, say], seat) => {
    const count = statuses.filter((each) => each === status).length;
    return count ? { seat, status, text: say(count) } : [];
  });
  const make = (/** @type {{status: string}} */ { status }) =>
    el("span", { class: badgeClass(status) });
  drawList(parts.counts, rows, make, (badge, { text }) => setText(badge, text));
}

/** @param {(seat: number) => string} nameOf */
function drawNeeds(nameOf) {
  // After the game, the summary says where they left off, so that homework can still be set.
  const leftOut = session.state.game?.phase === "over" ? [] : ["gone", "out"];
  needs = needsOf(
    [...boards.values()],
    ladder,
    (pupil) => !leftOut.includes(statusOf(session, pupil)),
  );
  const rows = needs.map((need) => ({ ...need, seat: ladder.indexOf(need.technique ?? "") }));
  drawList(parts.needs, rows, makeNeed, (item, { technique, pupils }) => {
    const count = pupils.length;
    const heading = technique
      ? ngettext("{count} needs {technique}", "{count} need {technique}", count, {
          technique: titles[technique],
        })
      : ngettext("{count} holds a wrong height", "{count} hold a wrong height", count);
    show(partsOf(item), { heading, who: listed(pupils.map(({ seat }) => nameOf(seat))) });
    const stuck = pupils.some(({ status }) => status === "stuck");
    setAttributes(item, { "data-status": technique ? stuck && "stuck" : "wrong" });
  });
}

/** @param {Need} need */
function makeNeed({ technique }) {
  const holder = el("ul");
  const need = addTemplate("need", holder);
  need.heading.id = `need-${technique}`;
  for (const part of [need.project, need.assign, need.lesson]) {
    part?.setAttribute("aria-describedby", need.heading.id);
  }
  show(need, { assign: Boolean(technique), lesson: Boolean(technique) });
  setAttributes(need.lesson, { href: sitePath(`/learn/${technique}/`) });
  need.assign?.addEventListener("click", () => setHomework(technique ?? ""));
  need.project.addEventListener("click", () => {
    const now = needs.find((each) => each.technique === technique);
    if (now) project(now.stream, !technique);
  });
  return holder.children[0];
}

/** @param {(seat: number) => string} nameOf */
function drawTiles(nameOf) {
  const puzzle = session.state.game?.puzzle;
  for (const stream of tiles.keys()) if (!boards.has(stream)) tiles.delete(stream);
  if (!puzzle) return parts.tiles.replaceChildren();
  const rows = [...boards.values()].map((board) => {
    const name = board.team ? teamName(board.team) : nameOf(board.pupils[0].seat);
    return { seat: board.stream, name, board };
  });
  setProperties(parts.tiles, { size: puzzle.size });
  /** @param {{seat: number}} row */
  const make = ({ seat: stream }) => {
    const tile = new Tile(session, puzzle, project);
    tiles.set(stream, tile);
    return tile.element;
  };
  drawList(parts.tiles, rows.sort(byName), make, (_, { name, board }) =>
    tiles.get(board.stream)?.draw(board, name, titles[board.technique ?? ""] ?? "", nameOf),
  );
}
