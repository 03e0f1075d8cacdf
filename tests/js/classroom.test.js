import assert from "node:assert/strict";
import { test } from "node:test";
import { needsOf } from "../../play/static/play/classroom/needs.js";
import { raceRows } from "../../play/static/play/room/summary.js";

const board = (stream, technique, status, since = null) => ({
  stream,
  technique,
  pupils: [{ seat: stream, status, since }],
});

test("needs keep the ladder's order, and each shows whoever has waited longest", () => {
  const boards = [
    board(1, "hard", "moving"),
    board(2, "hard", "stuck", 50),
    board(3, "hard", "wrong", 90),
    board(4, "easy", "moving"),
    board(5, "easy", "stuck", 10),
    board(6, null, "solved"),
  ];
  const needs = needsOf(boards, ["easy", "unneeded", "hard"], ({ seat }) => seat !== 5);
  assert.deepEqual(
    needs.map(({ technique, pupils, stream }) => [technique, pupils.length, stream]),
    [
      [null, 1, 3],
      ["easy", 1, 4],
      ["hard", 3, 2],
    ],
  );
});

test("a team has one row, which is out only when all of it has given up", () => {
  const quit = { time: null, place: null, gave_up: true, cells: 0 };
  const members = [quit, quit, null, quit].map((result, index) => {
    return { seat: index + 1, name: `${index}`, team: (index % 2) + 1, seated: true, result };
  });
  const game = { phase: "playing", puzzle: { givens: [0, 0, 0, 0] } };
  const rows = raceRows({ you: 3, game, members, progress: { 1: 2 } }, 0);
  assert.deepEqual(
    rows.map(({ seat, name, figure }) => [seat, name, figure]),
    [
      [3, "Team 1", "2/4"],
      [2, "Team 2", "gave up"],
    ],
  );
});
