// The server's verdict, and in a solo game what to do next.

/** @import { Session } from "../net/session.js" */
import { byId, setAttributes, setText } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";

const RETRY_AFTER = 1500;
const TRIES = 60;

/** @param {Session} session */
export function mountOutcome(session) {
  const again = byId("again");
  const collection = document.getElementById("collection");
  again.addEventListener("click", async () => {
    if (again.getAttribute("aria-disabled")) return;
    setAttributes(again, { "aria-disabled": "true" });
    setText(byId("again-note"), await dealAgain(session));
    setAttributes(again, { "aria-disabled": null });
  });

  session.subscribe(() => {
    const { room, game, board } = session.state;
    const time = solvedIn(session);
    setText(byId("verdict"), time === null ? "" : gettext("Solved"));
    byId("game").toggleAttribute("data-solved", time !== null);
    byId("result").hidden = time === null;
    byId("next").hidden = !room.rules.private || room.rules.sprint || game?.phase !== "over";
    // Only a room's first puzzle can be from a collection. The later ones are dealt.
    const inCollection = collection && game?.number === 1 && game.phase === "over" && !game.dealt;
    if (collection) collection.hidden = !inCollection;
    const mayChallenge = time !== null && typeof session.me?.result?.time === "number";
    byId("challenge").hidden = !mayChallenge || room.rules.sprint;
    if (time === null || !game) return;
    import("../challenges/offer.js").then(
      ({ offerChallenge }) => offerChallenge(byId("challenge"), room.code, game.number),
      () => {}, // offline, and the history offers it later
    );
    import("../catalogue/vote.js").then(
      ({ showVote }) => showVote(byId("vote"), room.code, game.number),
      () => {}, // offline, and the solve is stored either way
    );
    const hints = board?.hints ?? 0;
    const help = hints
      ? ngettext("with {count} hint", "with {count} hints", hints)
      : gettext("with no hints");
    setText(byId("result-time"), formatTime(time));
    setText(byId("result-hints"), room.rules.race ? "" : help);
    byId("review").setAttribute("href", sitePath(`/g/${room.code}/${game.number}/`));
    again.hidden = game.daily || Boolean(inCollection);
    byId("dailies").hidden = !game.daily;
  });
}

/** The time of the solve on this page's board, once the server has judged it.
 * @param {Session} session */
export function solvedIn(session) {
  const { room, game, members } = session.state;
  if (room.rules.race || room.rules.practice) return session.me?.result?.time ?? null;
  if (game?.phase !== "over") return null;
  return members.map(({ result }) => result?.time ?? null).find((time) => time !== null) ?? null;
}

/** @param {Session} session @returns what went wrong, if anything */
async function dealAgain(session) {
  for (let tries = 1; ; tries++) {
    const { code, message = "" } = await session.send({ type: "again" });
    if (code !== "no_puzzle" || tries === TRIES) return message;
    setText(byId("again-note"), gettext("Your next puzzle is being made…"));
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}
