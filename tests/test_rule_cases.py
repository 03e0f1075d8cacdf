"""The engine's half of rule_cases.json. js/rules.test.js is the browser's half."""

import json
from itertools import permutations, product
from pathlib import Path

import pytest

from puzzles.engine.puzzle import Puzzle
from puzzles.engine.rules import faults, impossible_clues, seen

SHARED = json.loads(Path(__file__).with_name("rule_cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", SHARED["cases"], ids=lambda case: case["name"])
def test_the_engine_finds_the_listed_faults(case):
    shape = SHARED["puzzles"][case["puzzle"]]
    box = shape["box"] and tuple(shape["box"])
    puzzle = Puzzle(shape["size"], tuple(shape["clues"]), tuple(shape["givens"]), box)
    found = [
        {"kind": f.kind, "cells": list(f.cells), "slots": list(f.slots), "text": f.text}
        for f in faults(puzzle, case["grid"])
    ]
    assert found == case["faults"]


@pytest.mark.parametrize("case", SHARED["impossible"], ids=lambda case: case["text"] or "none")
def test_the_engine_finds_the_listed_impossible_clues(case):
    line = case["line"]
    size = len(line)
    puzzle = Puzzle(size, (0,) * 2 * size + (case["clue"],) + (0,) * (2 * size - 1), (0,) * size**2)
    found = impossible_clues(puzzle, line + [0] * (size**2 - size))
    assert "".join(fault.text.partition(" wants ")[2] for fault in found) == case["text"]


def test_a_clue_is_impossible_exactly_when_no_order_meets_it():
    orders = list(permutations(range(1, 6)))
    for order, mask, clue in product(orders[::7], range(31), range(1, 6)):
        line = [height * (mask >> depth & 1) for depth, height in enumerate(order)]
        fitting = (o for o in orders if all(h in (0, x) for h, x in zip(line, o, strict=True)))
        puzzle = Puzzle(5, (0,) * 10 + (clue,) + (0,) * 9, (0,) * 25)
        assert bool(impossible_clues(puzzle, line + [0] * 20)) == (clue not in map(seen, fitting))
