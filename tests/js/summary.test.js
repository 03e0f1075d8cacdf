import assert from "node:assert/strict";
import { test } from "node:test";
import { raceRows, standings } from "../../play/static/play/room/summary.js";
import { peopleOf } from "../../play/static/play/state/people.js";

const member = (seat, name, more) => ({ seat, name, seated: true, result: null, ...more });
const finished = (time, place) => ({ result: { time, place, gave_up: false, cells: 4 } });
const race = (members, progress = {}, game = {}) => ({
  room: { rules: { race: true } },
  game: { phase: "playing", puzzle: { givens: [0, 0, 3, 0, 0] }, ...game },
  members,
  progress,
});
const read = (rows) => rows.map(({ place, name, figure }) => `${place ?? "-"} ${name} ${figure}`);

test("finishers lead, then the fullest boards, then those who gave up", () => {
  const members = [
    member(1, "Quit", { result: { time: null, place: null, gave_up: true, cells: 3 } }),
    member(2, "Slow"),
    member(3, "Second", finished(61_990, 2)),
    member(4, "Busy"),
    member(5, "First", finished(9_000, 1)),
    member(6, "Late", { seated: false }),
    member(7, "Kicked", { kicked: true }),
  ];
  assert.deepEqual(read(raceRows(race(members, { 2: 1, 4: 4 }), 0)), [
    "1 First 0:09.0",
    "2 Second 1:01.9",
    "- Busy 4/4",
    "- Slow 1/4",
    "- Quit gave up",
  ]);
});

test("a recording keeps its own pace, and gives nothing away early", () => {
  const recording = {
    time: 9000,
    progress: [
      [0, 0],
      [2000, 1],
      [5000, 3],
      [9000, 4],
    ],
  };
  const at = (elapsed, me, phase = "playing") =>
    read(raceRows(race([member(1, "Me", me)], { 1: 2 }, { recording, phase }), elapsed));
  assert.deepEqual(at(4999), ["- Me 2/4", "- Recording 1/4"]);
  assert.deepEqual(at(5000), ["- Recording 3/4", "- Me 2/4"]);
  assert.deepEqual(at(9000), ["1 Recording 0:09.0", "- Me 2/4"]);
  assert.deepEqual(at(8000, finished(8000, 1), "over"), ["1 Me 0:08.0", "2 Recording 0:09.0"]);
});

test("the server's standings are shown without those who were kicked", () => {
  const members = [member(1, "A"), member(2, "B"), member(3, "C", { kicked: true })];
  const room = [
    { seat: 2, place: 1, points: 5 },
    { seat: 1, place: null, points: 0 },
    { seat: 3, place: null, points: 9 },
  ];
  const state = { ...race(members), standings: { room } };
  assert.deepEqual(read(standings(state, "room")), ["1 B 5 points", "- A 0 points"]);
});

test("no two people show the same name", () => {
  const members = ["Ms Li", "Ms Li #3", "Ms Li", "Ms Li"].map((name, i) => member(i + 1, name));
  const names = peopleOf({ members }).map(({ name }) => name);
  assert.equal(names[0], "Ms Li");
  assert.equal(new Set(names).size, 4);
});
