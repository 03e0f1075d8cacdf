// A room as a value: the server's last `state` with its events folded in, and what the player sees
// once their unanswered commands are replayed on top.

/** @import { BoardEvent, Command, Game, RoomEvent, RoomState } from "../types.js" */
import { applyEffect, play } from "./board.js";

const ROOM_STREAM = 0;
const CHAT_LINES = 50;

/** The `seq` of the last event that we have of a stream, or null if we do not follow it.
 * @param {RoomState} state @param {number} stream */
export function seqOf(state, stream) {
  if (stream === ROOM_STREAM) return state.seq;
  return state.board?.stream === stream ? state.board.seq : null;
}

/**
 * Folds in the next event of a followed stream.
 * @param {RoomState} state @param {number} stream @param {BoardEvent | RoomEvent} event
 * @returns {RoomState}
 */
export function applyEvent(state, stream, event) {
  if (stream !== ROOM_STREAM && state.board) {
    const effect = /** @type {BoardEvent} */ (event);
    const board = applyEffect(state.board, effect, event.seat === state.you);
    return { ...state, board: { ...board, seq: event.seq } };
  }
  const next = { ...state, seq: event.seq, room: "room" in event ? event.room : state.room };
  if ("member" in event) {
    const { member } = event;
    const others = state.members.filter((other) => other.seat !== member.seat);
    next.members = [...others, member].sort((a, b) => a.seat - b.seat);
  }
  if ("clock" in event && state.game) next.game = { ...state.game, ...event.clock };
  if (event.type === "said") {
    const { seat, text, at } = event;
    next.chat = [...state.chat, { seat, text, at }].slice(-CHAT_LINES);
  }
  return next;
}

/**
 * @param {RoomState} state @param {Command[]} pending in the order sent
 * @returns {RoomState}
 */
export function withPending(state, pending) {
  let { board } = state;
  const puzzle = state.game?.puzzle;
  if (!board || !puzzle || state.game?.phase !== "playing") return state;
  // After a reconnect, the board may hold commands whose answers were lost.
  const included = pending.findIndex(({ id }) => id === state.board?.last);
  for (const command of pending.slice(included + 1)) {
    if (!("board" in command) || command.board !== board.stream) continue;
    board = play(puzzle, board, state.you, command);
  }
  return { ...state, board };
}

/** What the game's clock reads. @param {Game} game @param {number} now */
export function elapsed(game, now) {
  return Math.max(0, (game.ended_at ?? game.paused_at ?? now) - game.starts_at - game.paused_for);
}
