// The projector's page: how to join, every racer's progress, and the podium. It shows no
// racer's board, even when the browser is a racer's, but for a position that the host puts up.

/** @import { Row } from "../room/summary.js" */
import { Board } from "../board/board.js";
import { solvedSoFar } from "../classroom/words.js";
import { byId, setProperties } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { openSession } from "../net/open.js";
import { dealButton, roleBox, stopButton } from "../room/controls.js";
import { partsOf, show } from "../room/parts.js";
import * as racing from "../room/racing.js";
import { drawScores } from "../room/scores.js";
import {
  byName,
  fieldSize,
  kindOf,
  raceRows,
  rulesOf,
  seriesRows,
  teamRows,
} from "../room/summary.js";

const PODIUM = 3;
const LEADERS = 8;
const RANKED_UP_TO = 10; // a larger field stays in order of name, so that each can find their own
const LEADERS_OF_MANY = 30;
const RUNNERS_UP = 12;

const page = byId("projector");
const parts = partsOf(page);
const session = openSession(page.dataset.code ?? "", { watch: true });

show(parts, { fullscreen: document.fullscreenEnabled });
parts.fullscreen.addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);
session.subscribe(() => {
  const { status, reason } = session.connection;
  const offline = status === "offline" ? gettext("Reconnecting…") : "";
  show(parts, { trouble: reason?.message ?? offline });
});

await session.ready;
dealButton(session, parts.start, "start", parts.refusal);
dealButton(session, parts.again, "again", parts.refusal);
stopButton(session, parts.stop, parts.refusal);
roleBox(session, parts.playing, parts.refusal);
const { race, practice } = session.state.room.rules;
racing.drawLive(session, race ? drawRace : practice ? blankBoard() : sharedBoard());
if (race || practice) (await import("../classroom/position.js")).mountPosition(session, parts);

function drawRace() {
  const { state } = session;
  const { room, game, you } = state;
  const scene = game?.phase ?? "lobby";
  const [hosting, over, playing] = [room.host === you, scene === "over", scene === "playing"];
  const rows = raceRows(state, session.elapsed());
  const series = seriesRows(state);
  const midSeries = room.round < room.rounds;
  const final = series.length > 0 && !midSeries;
  const placed = (final ? series : rows).filter(({ place }) => place);
  const podium = over ? placed.filter(({ place }) => (place ?? 0) <= PODIUM) : [];
  const field = over
    ? (final ? series : rows).slice(podium.length).slice(0, RUNNERS_UP)
    : inDisplayOrder(rows);
  let leaders = (over ? (final ? rows : series) : placed).slice(0, LEADERS);
  if (state.field && playing) leaders = spread(state.field.counts);
  let sideName = gettext("{done} of {count} finished", fieldSize(state, rows));
  if (over) sideName = final ? gettext("Last race") : gettext("Standings");

  page.dataset.scene = scene;
  show(parts, {
    round: racing.roundOf(state),
    headline: over ? racing.winnersOf(placed, final) : kindOf(state),
    rules: !over && rulesOf(state, parts.rules.dataset),
    clock: playing ? racing.timeLeft(session) : "",
    caption: game ? "" : racing.drawEntrants(session, parts.entrants),
    entrants: !game,
    countdown:
      game?.phase === "countdown" ? String(racing.secondsUntil(session, game.starts_at) || 1) : "",
    podium: podium.length,
    field: (playing || over) && field.length,
    side: playing || series.length,
    sideName,
    start:
      hosting && (!game || (over && midSeries)) && (game ? gettext("Next race") : gettext("Start")),
    again: hosting && over && !midSeries,
    stop: hosting && playing,
    entered: hosting && !game,
    unrated: racing.whyUnrated(state),
    csv: hosting && over,
  });
  drawScores(parts.podium, podium);
  drawScores(parts.field, field);
  drawScores(parts.leaders, leaders);
  const columns = over ? 3 : Math.ceil(Math.sqrt(field.length / 5 || 1) - 0.45);
  setProperties(parts.field, { columns, rows: Math.ceil(field.length / columns) || 1 });
  if (!game) shrinkToFit(parts.entrants);
}

/** Names wrap, so the largest size that fits is found by trying. @param {HTMLElement} list */
function shrinkToFit(list) {
  let scale = Math.min(1.8, 7.5 / Math.sqrt(list.children.length));
  do {
    setProperties(list, { scale });
    scale *= 0.93;
  } while (list.scrollHeight > list.clientHeight && scale > 0.3);
}

/** @param {Row[]} rows */
function inDisplayOrder(rows) {
  if (session.state.field) return rows.slice(0, LEADERS_OF_MANY);
  if (rows.length <= RANKED_UP_TO) return rows;
  return [...rows].sort(byName);
}

/** How far a large field has got, in fifths of the grid.
 * @param {{bands: number[], finished: number}} counts @returns {Row[]} */
function spread({ bands, finished }) {
  const fifths = [4, 3, 2, 1, 0].map((fifth) => ({
    name: gettext("{from}–{to}% filled", { from: 20 * fifth, to: 20 * fifth + 20 }),
    count: bands[2 * fifth] + bands[2 * fifth + 1],
  }));
  const all = [{ name: gettext("Finished"), count: finished }, ...fifths];
  const most = Math.max(1, ...all.map(({ count }) => count));
  // No seat is negative, so none of these is taken for a racer's row.
  return all.map(({ name, count }, index) => {
    return { seat: -1 - index, name, place: null, share: count / most, figure: String(count) };
  });
}

/** In a practice, the wall shows the puzzle and how many have solved it, and compares nobody. */
function blankBoard() {
  let number = 0;
  return () => {
    const { state } = session;
    const { game, room, you } = state;
    if (game?.puzzle && number !== game.number) {
      parts.board.replaceChildren();
      new Board(parts.board, game.puzzle).draw();
      number = game.number;
    }
    const [hosting, playing] = [room.host === you, game?.phase === "playing"];
    page.dataset.scene = game ? "together" : "lobby";
    show(parts, {
      round: game?.phase === "over" ? gettext("The practice is over") : gettext("Practice"),
      headline: kindOf(state),
      rules: rulesOf(state, parts.rules.dataset),
      caption: game ? "" : racing.drawEntrants(session, parts.entrants),
      entrants: !game,
      board: game,
      side: game,
      sideName: solvedSoFar(state),
      start: hosting && !playing && (game ? gettext("Next puzzle") : gettext("Start")),
      stop: hosting && playing,
    });
    if (!game) shrinkToFit(parts.entrants);
  };
}

/** In co-op, the wall shows the board that everyone is at. */
function sharedBoard() {
  /** @type {Board | undefined} */
  let board;
  let number = 0;
  return () => {
    const { state } = session;
    const { game, room, members } = state;
    if (!game?.puzzle || !state.board) return;
    if (number !== game.number) {
      parts.board.replaceChildren();
      board = new Board(parts.board, game.puzzle);
      number = game.number;
    }
    const authors = new Map(members.map(({ seat, name }) => [seat, name]));
    const { cells, ticks, hint } = state.board;
    const spotlight = hint && { ...hint, targets: hint.edits.map(([cell]) => cell) };
    board?.draw({ cells, ticks, authors, spotlight });
    const over = game.phase === "over";
    const verdict = game.ending === "solved" ? gettext("Solved") : gettext("Skipped");
    page.dataset.scene = "together";
    show(parts, {
      round: gettext("Co-op"),
      headline: over ? verdict : kindOf(state),
      rules: rulesOf(state, parts.rules.dataset),
      clock: formatTime(session.elapsed()),
      board: true,
      side: true,
      sideName: gettext("Each player’s part"),
      again: over && room.host === state.you,
    });
    drawScores(parts.leaders, teamRows(state).slice(0, LEADERS));
  };
}
