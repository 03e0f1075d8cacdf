// When the server is back: drop the games that are over or are somebody else's, refresh the rest,
// and send their waiting moves. A game whose page this is looks after itself.

import { sitePath } from "../lib/paths.js";
import { sessionIn } from "../net/open.js";
import { roomsWithCommands } from "../net/outbox.js";
import { allGames, forgetGame, saveCopy, saveGame } from "./store.js";
import { isRight, unsentMoves } from "./unsent.js";

const MAX_ASKED = 50; // as in play/offline/views.py
const MAX_OPENED = 20; // games that were only opened. Those kept on purpose have no bound
const RETRY_AFTER = 15_000;
// All of a player's sockets share one allowance of messages, and a live game must not run short.
const REST = { afterGame: 500, perMove: 40, longest: 4500 };

let retry = 0;

export function keepCaughtUp() {
  addEventListener("online", attempt);
  attempt();
}

/** The lock lets one tab at a time do it. */
async function attempt() {
  clearTimeout(retry);
  try {
    await navigator.locks.request("catch-up", catchUp);
  } catch {
    retry = setTimeout(attempt, RETRY_AFTER);
  }
}

async function catchUp() {
  /** @type {Map<string, string>} */
  const versions = new Map([...roomsWithCommands()].map((code) => [code, "none"]));
  for (const { state, version } of await allGames()) versions.set(state.room.code, version);
  const own = document.getElementById("game")?.dataset.code ?? "";
  versions.delete(own);
  const asked = [...versions];
  while (asked.length) await refresh(asked.splice(0, MAX_ASKED));

  const states = (await allGames()).map(({ state }) => state);
  for (const state of states.filter(({ room }) => room.code !== own)) {
    const { length } = unsentMoves(state);
    if (!length) continue;
    await sendMoves(state.room.code);
    const rest = Math.min(REST.longest, REST.afterGame + length * REST.perMove);
    await new Promise((resolve) => setTimeout(resolve, rest));
  }
  const opened = states.filter(({ game }) => typeof game?.device_clock !== "number");
  for (const { room } of opened.slice(0, -MAX_OPENED)) await forgetGame(room.code);
}

/** @param {[code: string, version: string][]} versions */
async function refresh(versions) {
  const response = await fetch(sitePath(`/offline/games.json?${new URLSearchParams(versions)}`));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const copies = await response.json();
  for (const [code] of versions) {
    if (!(code in copies)) await forgetGame(code);
    else if (copies[code]) await saveCopy(copies[code]);
  }
}

/** A session sends its room's outbox by itself. @param {string} code */
async function sendMoves(code) {
  const session = sessionIn(code);
  const { connection } = session;
  const awaitsVerdict = () => session.state.game?.phase === "playing" && isRight(session.state);
  await new Promise((resolve) => {
    session.on("change", () => {
      const busy = connection.status === "online" && (session.waiting || awaitsVerdict());
      if (connection.status !== "connecting" && !busy) resolve(null);
    });
  });
  const broke = connection.status === "offline";
  connection.close();
  if (session.confirmed) await saveGame(session.confirmed, connection.clockOffset);
  if (broke) throw new Error("the connection broke");
}
