// What a finished game did for the player: a rank, a rating, or that their solve is held.

/** @import { Session } from "../net/session.js" */
import { byId, el } from "../lib/dom.js";
import { sitePath } from "../lib/paths.js";

/** @typedef {{text: string, url: string, warning: boolean}} Note */

/** @param {Session} session */
export function mountStanding(session) {
  const place = byId("standing");
  let shownFor = "";

  session.subscribe(async () => {
    const { room, game } = session.state;
    const done = game?.dealt && session.me?.result;
    const key = done ? `${game.number} ${game.phase}` : ""; // a race is rated only at its end
    if (key === shownFor) return;
    shownFor = key;
    const notes = done
      ? await fetchNotes(sitePath(`/g/${room.code}/${game.number}/standing.json`))
      : [];
    if (key === shownFor) place.replaceChildren(...notes.map(link));
  });
}

/** A failure is ignored, because these notes are extras that the profile also shows.
 * @param {string} address @returns {Promise<Note[]>} */
async function fetchNotes(address) {
  try {
    // The server counts a result within moments of the finish, or later under a crowd.
    for (let pause = 400; pause < 60_000; pause *= 1.5) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      const { notes, counting } = await (await fetch(address)).json();
      if (!counting) return notes;
    }
  } catch {
    // As above.
  }
  return [];
}

/** @param {Note} note */
function link({ text, url, warning }) {
  return el("a", { href: url, class: `badge ${warning ? "warning" : "accent"}` }, text);
}
