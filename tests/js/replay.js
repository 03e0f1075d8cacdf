// For test_against_server.py: given a puzzle and moves, prints the board foreseen after each.

import { readFileSync } from "node:fs";
import { applyEffect, cellsOf, newBoard, play } from "../../play/static/play/state/board.js";

const { puzzle, turns } = JSON.parse(readFileSync(0, "utf8"));
let board = newBoard(cellsOf(puzzle.givens));
const boards = turns.map(({ move, event }) => {
  board = move ? play(puzzle, board, 1, move) : applyEffect(board, event, event.seat === 1);
  // Only the server knows a mistake when it sees one, so its word on the hint comes afterwards.
  if (event.ends_hint) board = { ...board, hint: null };
  return board;
});
console.log(JSON.stringify(boards));
