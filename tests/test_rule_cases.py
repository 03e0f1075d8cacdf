"""The engine and the browser apply the same rules. js/rules.test.js has more of the browser's."""

import json
import subprocess
from itertools import permutations, product
from pathlib import Path
from random import Random

import msgspec
import pytest

from play.game import view
from puzzles.engine.clues import CLUE_KINDS
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.rules import faults, impossible_clues, seen
from puzzles.engine.ruleset import ruleset
from tests.js.test_node import NODE

SHARED = json.loads(Path(__file__).with_name("rule_cases.json").read_text(encoding="utf-8"))


needs_node = pytest.mark.skipif(NODE is None, reason="Node is not installed")


def listed_puzzle(name):
    shape = SHARED["puzzles"][name]
    fields = {key: value for key, value in shape.items() if key != "rules"} | shape.get("rules", {})
    return msgspec.convert(fields, Puzzle)


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def judged_by_the_browser(boards):
    """The faults and the impossible clues of each puzzle and grid."""
    script = msgspec.json.encode([(view.puzzle(puzzle), grid) for puzzle, grid in boards])
    judge = [NODE, Path(__file__).parent / "js/judge.js"]
    return json.loads(
        subprocess.run(judge, input=script, stdout=subprocess.PIPE, check=True).stdout
    )


@pytest.mark.parametrize("case", SHARED["cases"], ids=lambda case: case["name"])
def test_the_engine_finds_the_listed_faults(case):
    assert as_json(faults(listed_puzzle(case["puzzle"]), case["grid"])) == case["faults"]


@needs_node
def test_the_browser_finds_the_listed_faults():
    boards = [(listed_puzzle(case["puzzle"]), case["grid"]) for case in SHARED["cases"]]
    found = [broken for broken, _ in judged_by_the_browser(boards)]
    assert found == [case["faults"] for case in SHARED["cases"]]


@needs_node
def test_both_judge_random_boards_of_every_ruleset_alike():
    rng, boards = Random(1), []
    regions = listed_puzzle("regions").regions
    shapes = [{"size": 4, "regions": regions}, {"size": 5}, {"size": 6, "box": (2, 3)}]
    for shape, parks, diagonals, clue in product(shapes, range(3), (False, True), CLUE_KINDS):
        rules = ruleset(**shape, parks=parks, diagonals=diagonals, clue=clue)
        n, line = rules.size, [s for s in rules.symbols for _ in range(rules.times_in_a_house(s))]
        for blank in (0, 0.3, 0.7):
            grid = [s * (rng.random() >= blank) for _ in range(n) for s in rng.sample(line, n)]
            givens = [rng.choice(line) * (rng.random() < 0.1) for _ in grid]
            clues = rng.choices([0, *rules.sights], k=4 * n)
            boards.append((Puzzle.of(rules, clues, givens), grid))
    expected = as_json([(faults(*board), impossible_clues(*board)) for board in boards])
    assert sum(bool(impossible) for _, impossible in expected) > 50
    assert judged_by_the_browser(boards) == expected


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
