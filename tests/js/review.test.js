import assert from "node:assert/strict";
import { test } from "node:test";
import { judge } from "../../play/static/play/learn/judge.js";
import { Axis } from "../../play/static/play/review/axis.js";
import { Playback } from "../../play/static/play/review/playback.js";

const HOUR = 3_600_000;
const set = (time, cell, height) => ({ time, changes: [[cell, [height, 0, 1]]] });
const moves = [set(10, 0, 1), set(20, 0, 2), set(20, 1, 3), { time: 25 }, set(30, 0, 0)];

test("a playback shows the same board at a time, from whichever side it comes", () => {
  const playback = new Playback([0, 0, 4], moves);
  const boards = { 0: "004", 10: "104", 19: "104", 20: "234", 30: "034" };
  for (const time of [30, 0, 20, 19, 30, 10, 0]) {
    playback.seek(time);
    assert.equal(playback.cells.map(([height]) => height).join(""), boards[time]);
  }
  assert.equal(playback.trace(({ filled }) => filled).join(" "), "0,0 10,1 20,2 30,1");
});

test("a long break is folded, and the rest keeps its pace", () => {
  const axis = new Axis([5000, 8 * HOUR, 8 * HOUR + 7000], 8 * HOUR + 7000);
  assert.equal(axis.length, 22_000);
  for (const [time, position] of [
    [0, 0],
    [3000, 3000],
    [8 * HOUR, 15_000],
    [8 * HOUR + 7000, 22_000],
  ]) {
    assert.deepEqual([axis.positionOf(time), axis.timeAt(position)], [position, time]);
  }
  assert.equal(new Axis([], 0).timeAt(5), 0);
});

test("practice accepts each use of the technique, and nothing else", () => {
  const striking = { placements: [], removals: [[0, 2]] };
  const leftOver = { placements: [[0, 1]], removals: [] };
  const placing = { placements: [[1, 3]], removals: [] };
  const answers = [leftOver, striking, placing];
  const key = { solution: [1, 3, 2], notes: [0b011, 0b110, 0b110], answers };
  const off = (cell, height) => judge(key, { type: "note", cell, height, on: false });
  const enter = (cell, height) => judge(key, { type: "set", cell, height });
  assert.deepEqual([off(0, 2), enter(0, 1)], [striking, leftOver]);
  assert.deepEqual([enter(1, 3), off(1, 2)], [placing, placing]);
  assert.deepEqual([off(2, 3), enter(2, 2)], ["other", "other"]);
  assert.deepEqual([off(0, 1), enter(1, 2)], ["wrong", "wrong"]);
  assert.equal(enter(0, 0), "erased");
  assert.equal(judge({ ...key, notes: [0] }, { type: "set", cell: 0, height: 0 }), null);
  assert.deepEqual([off(0, 3), judge(key, { type: "undo" })], [null, null]);
});
