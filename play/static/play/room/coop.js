// Co-op: the line under the board on a phone, and the ending.

/** @import { Session } from "../net/session.js" */
import { byId } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { chatLines } from "./chat.js";
import { dealButton, optionsForm, stopButton } from "./controls.js";
import { addTemplate, show } from "./parts.js";
import { drawAfterwards, drawScores } from "./scores.js";
import { presenceOf, teamRows } from "./summary.js";

/** @param {Session} session @param {{invite: () => void, skip: HTMLElement, refusal: HTMLElement}} panel */
export function mountMode(session, panel) {
  const stage = addTemplate("stage", byId("room-stage"));
  const strip = addTemplate("strip", byId("room-strip"));
  dealButton(session, stage.again, "again", stage.refusal);
  optionsForm(session, stage.options, stage.refusal);
  stopButton(session, panel.skip, panel.refusal);
  strip.invite.addEventListener("click", panel.invite);

  session.subscribe(() => {
    const { state } = session;
    show(strip, { line: stripLine(session) });
    const over = state.game?.phase === "over";
    const hosting = over && state.room.host === state.you;
    const name = session.member(state.room.host)?.name ?? "";
    const waiting = hosting ? "" : gettext("{name} can deal the next puzzle.", { name });
    const skipped = state.game?.ending === "stopped";
    show(stage, { again: hosting, next: hosting, waiting, skipped });
    panel.skip.hidden = over;
    if (!over) return;
    drawScores(stage.parts, teamRows(state), state.you);
    drawAfterwards(stage, state);
  });
}

/** The latest line of chat, or else who is here. @param {Session} session */
function stripLine(session) {
  const line = chatLines(session).at(-1);
  if (line) return `${line.name}: ${line.text}`;
  const { members, you } = session.state;
  const partners = members.filter(
    ({ seat, playing }) => playing && seat !== you && presenceOf(session, seat) !== "gone",
  );
  if (!partners.length) return gettext("Nobody else is here.");
  const { name } = partners[0];
  return ngettext("{name} is here.", "{count} partners are here.", partners.length, { name });
}
