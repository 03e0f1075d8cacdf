// A practice room: its lobby, and what a player sees once they have solved it or it is over.

/** @import { Session } from "../net/session.js" */
/** @import { Parts } from "../room/parts.js" */
import { announce } from "../lib/announce.js";
import { byId, setAttributes } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";
import { dealButton, optionsForm, roleBox, stopButton } from "../room/controls.js";
import { addTemplate, show } from "../room/parts.js";
import { drawEntrants } from "../room/racing.js";
import { kindOf, rulesOf } from "../room/summary.js";
import { solvedSoFar } from "./words.js";

/**
 * @param {Session} session
 * @param {{sections: HTMLElement, refusal: HTMLElement, rename: () => void}} panel
 */
export function mountMode(session, panel) {
  const stage = addTemplate("stage", byId("room-stage"));
  const beside = addTemplate("running", panel.sections);
  panel.sections.prepend(beside.section);
  const { refusal } = stage;
  dealButton(session, stage.start, "start", refusal);
  dealButton(session, stage.regroup, "again", refusal);
  stopButton(session, stage.stop, refusal);
  stopButton(session, beside.stop, panel.refusal);
  optionsForm(session, stage.options, refusal);
  roleBox(session, stage.playing, refusal);
  stage.rename?.addEventListener("click", panel.rename);

  let phase = session.state.game?.phase;
  session.subscribe(() => {
    const { game, room, you } = session.state;
    show(beside, { section: session.canMove && room.host === you });
    drawStage(session, stage);
    if (phase === game?.phase) return;
    phase = game?.phase;
    if (phase === "playing") for (const open of document.querySelectorAll("dialog")) open.close();
    if (phase === "over") announce(gettext("The practice is over"));
  });
}

/** @param {Session} session @param {Parts} stage */
function drawStage(session, stage) {
  const { state, me } = session;
  const { room, game, you } = state;
  const [hosting, owning] = [room.host === you, room.owner === you];
  const [playing, over] = [game?.phase === "playing", game?.phase === "over"];
  const name = session.member(room.host)?.name ?? "";
  // A player is not told how many others have finished, since this is no race.
  let [headline, detail] = [kindOf(state), me?.seated ? "" : solvedSoFar(state)];
  if (!game) detail = gettext("Everyone has their own board, with hints and no race.");
  else if (over) headline = gettext("The practice is over");
  else if (me?.result) headline = gettext("Well done");

  const waits = !hosting && (!playing || me?.result);
  const lobby = !game || (playing && !me?.seated);
  show(stage, {
    headline,
    detail,
    rules: !game && rulesOf(state, stage.rules.dataset),
    start: hosting && !playing && (game ? gettext("Next puzzle") : gettext("Start")),
    live: owning && !me?.playing,
    regroup: hosting && over,
    stop: hosting && playing,
    waiting: waits ? gettext("Waiting for {name}, the host.", { name }) : "",
    invite: hosting && lobby,
    setup: hosting && !game,
    chosen: room.chosen,
    people: lobby,
    headcount: lobby ? drawEntrants(session, stage.entrants) : "",
    links: over,
    review: owning ? state.members.some(({ seated }) => seated) : me?.seated,
    csv: owning,
  });
  setAttributes(stage.review, { href: sitePath(`/g/${room.code}/${game?.number}/`) });
}
