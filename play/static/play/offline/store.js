// The games on this device: for each, the server's last state, which holds no solution. Moves made
// since then are in the outbox. This is a cache and not localStorage, so that worker.js can read it
// and the outbox never runs short of room.

/** @import { RoomState } from "../types.js" */
import { ownName, sitePath } from "../lib/paths.js";
import { newBoard } from "../state/board.js";

/**
 * @typedef {object} StoredGame
 * @property {RoomState} state
 * @property {number} clockOffset
 * @property {string} version the server's name for this copy, or "" if it came over a socket
 */

const open = () => caches.open(ownName("games"));
/** @param {string} code */
export const pathOf = (code) => sitePath(`/g/${code}/`);

/** Tells this page's list of any change. */
export const changes = new EventTarget();

/** @param {string} code @returns {Promise<StoredGame | undefined>} */
export async function loadGame(code) {
  const response = await (await open()).match(pathOf(code));
  return response && read(response);
}

/** The one that was saved longest ago comes first. @returns {Promise<StoredGame[]>} */
export async function allGames() {
  return Promise.all((await (await open()).matchAll()).map(read));
}

/** A board that an earlier release stored may lack this one's fields.
 * @param {Response} response @returns {Promise<StoredGame>} */
async function read(response) {
  const game = await response.json();
  game.state.board &&= { ...newBoard(game.state.board.cells), ...game.state.board };
  return game;
}

/** Chat is left out, since it is other people's words.
 * @param {RoomState} state @param {number} clockOffset @param {string} [version] */
export async function saveGame(state, clockOffset, version = "") {
  const game = { state: { ...state, chat: [] }, clockOffset, version };
  await (await open()).put(pathOf(state.room.code), new Response(JSON.stringify(game)));
  changes.dispatchEvent(new Event("change"));
}

/** Saves what play/offline/stored_games.py sent.
 * @param {{state: RoomState & {now: number}, version: string}} copy */
export function saveCopy({ state, version }) {
  return saveGame(state, state.now - Date.now(), version);
}

/** Its unsent moves stay in the outbox. @param {string} code */
export async function forgetGame(code) {
  await (await open()).delete(pathOf(code));
  changes.dispatchEvent(new Event("change"));
}
