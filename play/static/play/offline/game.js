// Storing a session's game as it is played, and starting from the stored game with no server.

/** @import { Session } from "../net/session.js" */
import { forgetGame, loadGame, saveGame } from "./store.js";

const SHUT_OUT = [4401, 4403, 4404];

/** This is not saved again, since another tab may have saved a later state. @type {unknown} */
let resumed = null;

/** @param {Session} session @param {string} code */
export async function resumeGame(session, code) {
  const stored = await loadGame(code);
  resumed = stored?.state;
  if (stored) session.resume(stored.state, stored.clockOffset);
}

/**
 * @param {Session} session
 * @param {boolean} allowed whether the server lets it be stored. If not, a copy that the device has
 *   from before its puzzle came under embargo is still kept up to date
 */
export async function storeGame(session, allowed) {
  const { code } = session.state.room;
  if (!allowed && !(await loadGame(code))) return;
  let writing = Promise.resolve();
  let saved = resumed;

  async function write() {
    const { confirmed, connection } = session;
    if (SHUT_OUT.includes(connection.reason?.close ?? 0)) return forgetGame(code);
    if (!confirmed || confirmed === saved || !session.me?.seated) return;
    saved = confirmed;
    await saveGame(confirmed, connection.clockOffset);
  }

  session.subscribe(() => {
    writing = writing.then(write).catch(() => {}); // the device is full
  });
}
