import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { impossibleClues, marks, visible } from "../../play/static/play/rules/rules.js";

const { puzzles, impossible } = JSON.parse(
  readFileSync(new URL("../rule_cases.json", import.meta.url)),
);
const firstRow = (...heights) => [...heights, ...Array(12).fill(0)];

for (const { clue, line, text } of impossible) {
  test(`a clue of ${clue} before ${line}`, () => {
    const size = line.length;
    const clues = Array(4 * size).fill(0);
    clues[2 * size] = clue;
    const givens = Array(size * size).fill(0);
    const found = impossibleClues({ size, box: null, clues, givens }, [
      ...line,
      ...givens.slice(size),
    ]);
    assert.equal(found.map((fault) => fault.text.split(" wants ")[1]).join(""), text);
  });
}

test("a building is seen when it is taller than all before it", () => {
  assert.deepEqual(visible([2, 0, 1, 4, 3]), [true, false, false, true, false]);
});

test("a right line is complete, and meets both its clues", () => {
  const { met, complete } = marks(puzzles.plain, firstRow(1, 2, 3, 4));
  assert.deepEqual(
    [[...met], [...complete]],
    [
      [8, 12],
      [8, 12],
    ],
  );
});

test("a line that misses one clue meets the other, and is not complete", () => {
  const { met, missed, complete } = marks(puzzles.plain, firstRow(2, 1, 3, 4));
  assert.deepEqual([[...met], [...missed], [...complete]], [[12], [8], []]);
});

test("a line with a repeat meets no clue", () => {
  const { met, repeated } = marks(puzzles.plain, firstRow(1, 1, 3, 4));
  assert.deepEqual([[...met], [...repeated]], [[], [0, 1]]);
});
