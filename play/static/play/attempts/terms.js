// What a context adds to the page of its game: the recording to beat, and the way back at the end.

/** @import { Session } from "../net/session.js" */
import { solvedIn } from "../game/outcome.js";
import { announce } from "../lib/announce.js";
import { byId, setAttributes, setText } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";

const REDRAW_EVERY = 500;

/** @param {Session} session */
export function mountTerms(session) {
  let timer = 0;
  let beaten = session.elapsed() > (session.state.game?.recording?.time ?? 0);

  function drawRace() {
    const { game, board } = session.state;
    clearTimeout(timer);
    byId("rival").hidden = !game?.recording || !board;
    if (!game?.recording || !game.puzzle || !board) return;
    const { time, progress } = game.recording;
    const { givens } = game.puzzle;
    const now = session.elapsed();
    const max = givens.filter((height) => !height).length;
    const mine = board.cells.filter(([height], cell) => height && !givens[cell]).length;
    const theirs = progress.filter(([at]) => at <= now).at(-1)?.[1] ?? 0;
    setAttributes(byId("rival-mine"), { max, value: mine });
    setAttributes(byId("rival-theirs"), { max, value: theirs });
    setText(byId("rival-time"), gettext("To beat: {time}", { time: formatTime(time) }));
    if (game.phase === "over") return;
    if (now > time && !beaten) announce(gettext("Your rival has finished."));
    beaten = now > time;
    timer = setTimeout(drawRace, REDRAW_EVERY);
  }

  session.subscribe(() => {
    const { room, game } = session.state;
    // Only a room's first game is in the context. Any later one was dealt.
    const inContext = game?.number === 1;
    byId("terms").hidden = !inContext;
    byId("context").hidden = !inContext;
    byId("again").hidden = inContext;
    byId("dailies").hidden = true;
    byId("review").hidden = solvedIn(session) === null;
    byId("time-up").hidden = game?.ending !== "time_up";
    byId("no-hints").hidden = room.rules.hints;
    drawRace();
  });
}
