// On the projector: a position that the host has put up, with its reasoning a screen at a time.

/** @import { Session } from "../net/session.js" */
/** @import { Parts } from "../room/parts.js" */
/** @import { Position } from "../types.js" */
import { plainScreen } from "../learn/stepper.js";
import { Walkthrough } from "../learn/walkthrough.js";
import { gettext } from "../lib/i18n.js";
import { ask } from "../room/controls.js";
import { show } from "../room/parts.js";
import { techniqueTitles } from "./words.js";

/** @param {Session} session @param {Parts} parts the projector's */
export function mountPosition(session, parts) {
  parts.clear.addEventListener("click", () =>
    ask(session, { type: "project", stream: null }, parts.refusal),
  );
  let drawn = "";
  session.subscribe(() => {
    const { projected, game, room, you } = session.state;
    show(parts, { position: projected, clear: projected && room.owner === you });
    // Each new state repeats the position, which must not send the class back to its first screen.
    const key = JSON.stringify(projected);
    if (key === drawn) return;
    drawn = key;
    if (!projected || !game?.puzzle) return parts.position.replaceChildren();
    const label = gettext("A position from this room");
    const walkthrough = new Walkthrough(parts.position, game.puzzle, { label });
    walkthrough.show(scenesOf(projected));
    walkthrough.focus();
  });
}

/** The first screen only asks, so that the class can look before it is told.
 * @param {Position} position */
function scenesOf({ heights, notes, hint }) {
  const titles = techniqueTitles();
  const [title, question] = !hint
    ? [gettext("A position from this room"), ""]
    : hint.technique
      ? [titles[hint.technique], gettext("This technique leads to the next height. Where?")]
      : [gettext("Find the mistake"), gettext("Something on this board is wrong. What?")];
  const argument = (hint?.stages?.argument ?? []).map((screen) => ({
    title: titles[screen.technique ?? ""] ?? title,
    screens: [screen],
  }));
  const scenes = [{ title, screens: [plainScreen(question)] }, ...argument];
  return scenes.map((scene) => ({ ...scene, heights, notes }));
}
