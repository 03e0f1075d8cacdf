// A stored game with its unsent moves on top.

/** @import { RoomState } from "../types.js" */
import { Outbox } from "../net/outbox.js";
import { faults } from "../rules/rules.js";
import { heightsOf } from "../state/board.js";

/** Moves for an earlier game of the room are left to its own page, which says that they are late.
 * @param {RoomState} state */
export function unsentMoves({ room, you, board }) {
  const outbox = new Outbox();
  outbox.restore(room.code, you);
  return outbox.commands.filter((move) => "board" in move && move.board === board?.stream);
}

/** Whether the grid is full and breaks no rule. The verdict is the server's.
 * @param {RoomState} state */
export function isRight({ game, board }) {
  if (!game?.puzzle || !board) return false;
  const heights = heightsOf(board.cells);
  return heights.every(Boolean) && !faults(game.puzzle, heights).length;
}
