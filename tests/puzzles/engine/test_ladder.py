import shutil
import subprocess
from collections import Counter
from itertools import pairwise
from statistics import median

import pytest

from puzzles.engine import (
    Level,
    Puzzle,
    Technique,
    count_solutions,
    explain,
    grade,
    orientations,
    solving_path,
)
from puzzles.engine.candidates import layout
from puzzles.engine.deducing import deduce_all
from puzzles.engine.lines import line
from puzzles.engine.ruleset import ruleset
from puzzles.engine.techniques import FINDERS
from puzzles.engine.techniques.argument import ClueSet
from puzzles.engine.techniques.orders import Orders
from puzzles.formats import read_one
from tests import corpus
from tests.puzzles.engine import reference
from tests.puzzles.engine.boards import (
    OWN_TECHNIQUES,
    SHELVES,
    SMALL_SHAPES,
    each_without_one,
    made,
    scattered,
    spoiled,
)

TOWERS = shutil.which("sgt-towers") or shutil.which("sgt-towers", path="/usr/games")


def towers(size, letter, count):
    command = [TOWERS, "--generate", str(count), f"{size}d{letter}#1"]
    ids = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
    return [read_one(text).puzzle for text in ids]


@pytest.mark.parametrize("shelf", SHELVES, ids=str)
def test_the_solving_path_keeps_to_the_solution_and_reaches_it(shelf):
    one = made(*shelf)
    grid, steps = list(one.puzzle.givens), solving_path(one.puzzle)
    for step in steps:
        assert step.placements or step.removals
        assert all(one.solution[cell] != height for cell, height in step.removals)
        assert explain(one.puzzle, step).endswith(".")
        for cell, height in step.placements:
            assert not grid[cell]
            grid[cell] = height
    assert tuple(grid) == one.solution
    assert max(step.technique.level.rank for step in steps) == one.rating.level.rank


def test_no_technique_ever_removes_a_height_of_any_solution():
    """Every technique is asked on every board, and not only where it is the easiest."""
    used = set()
    for size, box in [*SMALL_SHAPES, (7, None), (9, (3, 3))]:
        for seed in range(8 if size < 7 else 2):
            puzzle, square = scattered(size, box, seed, clues=0.7, givens=0.03 * size)
            clue_set = ClueSet.of(puzzle)
            shape = clue_set.layout
            true = shape.mask(pair for pair in enumerate(square))
            state = shape.state_of(puzzle.givens)
            while found := [a for find in FINDERS.values() for a in find(clue_set, state)]:
                for argument in found:
                    assert not argument.clears & true, (puzzle, argument.technique)
                    used.add(argument.technique)
                for argument in found[:4]:
                    state &= ~argument.clears
    assert used == set(Technique) - {Technique.FEW_ORDERS} - OWN_TECHNIQUES


@pytest.mark.parametrize(
    ("variant", "size"), [("skyscrapers", 4), ("skyscrapers", 5), ("sudoku", 6)]
)
@pytest.mark.parametrize("level", Level)
def test_levels_equal_those_of_a_plain_ladder(variant, size, level):
    for seed in range(3 if size < 6 else 1):
        puzzle = made(variant, size, str(level), seed).puzzle
        assert reference.level(puzzle) == level
        for harder in list(each_without_one(puzzle, "clues"))[:2]:
            assert grade(harder).level == reference.level(harder)


@pytest.mark.parametrize("shelf", [shelf for shelf in SHELVES if shelf[1] <= 7], ids=str)
def test_levels_survive_rotation_and_mirroring(shelf):
    for seed in range(2):
        puzzle = made(*shelf, seed).puzzle
        assert {grade(turned).level for turned in orientations(puzzle)} == {shelf[2]}


@pytest.mark.parametrize(("size", "box"), SMALL_SHAPES)
def test_only_a_puzzle_with_one_solution_has_a_level(size, box):
    counts = set()
    for seed in range(60):
        puzzle = spoiled(scattered(size, box, seed, clues=0.7, givens=0.15)[0], seed)
        counts.add(count := count_solutions(puzzle).count)
        assert count == 1 or grade(puzzle).level is None
        assert all(explain(puzzle, step) for step in solving_path(puzzle))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize(("size", "box"), SMALL_SHAPES)
@pytest.mark.parametrize("level", ["easy", "medium"])
def test_deducing_in_bulk_leaves_the_candidates_that_a_plain_ladder_leaves(size, box, level):
    techniques = reference.LADDER["easy"] + reference.LADDER["medium"] * (level == "medium")
    for seed in range(12):
        puzzle, _square = scattered(size, box, seed, clues=0.7, givens=0.15)
        board = [{given} if given else set(range(1, size + 1)) for given in puzzle.givens]
        reference.exhaust(puzzle, board, techniques)
        clue_set = ClueSet.of(puzzle)
        state = deduce_all(clue_set, clue_set.layout.state_of(puzzle.givens), Level(level))
        assert set(clue_set.layout.listed(state)) == {
            (cell, height) for cell, heights in enumerate(board) for height in heights
        }


def test_a_rating_says_what_it_rests_on():
    rating = made("skyscrapers", 5, "expert").rating
    assert (rating.basis, rating.version) == ("technique_ladder", 2)
    assert rating.techniques[-1].level is Level.EXPERT


def test_a_full_grid_is_easy_and_takes_no_effort():
    one = made("skyscrapers", 4, "easy")
    rating = grade(Puzzle(4, one.puzzle.clues, one.solution))
    assert (rating.level, rating.effort, rating.techniques) == (Level.EASY, 0, ())


def test_a_line_costs_more_the_more_orders_it_has_left():
    clued = line(layout(ruleset(6)), 0, 2, 0)
    assert [Orders(clued, 0, count).cost for count in (2, 20, 200)] == [5, 15, 35]


@pytest.mark.skipif(not TOWERS, reason="Debian's sgt-puzzles is not installed")
@pytest.mark.parametrize(
    ("letter", "level", "counts"),
    [
        ("e", "easy", {"easy": 176, "medium": 24}),
        ("h", "medium", {"easy": 11, "medium": 180, "hard": 9}),
        ("x", "hard", {"hard": 173, "expert": 27}),
    ],
)
def test_the_grades_of_towers_mostly_come_out_as_our_levels(letter, level, counts):
    """The rest follow from the ladder's definition, which the plain ladder shows at 5×5."""
    found = {p: grade(p).level for size in (5, 6) for p in towers(size, letter, 100)}
    assert Counter(found.values()) == counts
    for puzzle, ours in found.items():
        if ours != level and puzzle.size == 5:
            assert reference.level(puzzle) == ours


@pytest.mark.skipif(not TOWERS, reason="Debian's sgt-puzzles is not installed")
def test_median_effort_rises_through_the_grades_of_towers():
    medians = []
    for letter in "ehxu":
        ratings = [grade(puzzle) for puzzle in towers(5, letter, 25)]
        medians.append(median(rating.effort for rating in ratings if rating.level))
    assert all(easier < harder for easier, harder in pairwise(medians)), medians


@corpus.needs_corpus
def test_every_published_puzzle_gets_its_recorded_count_solution_and_level():
    records = corpus.records()
    assert records
    for record in records:
        puzzle = corpus.puzzle_of(record)
        found = count_solutions(puzzle)
        assert found.count == record["solutions"], record["source"]
        assert grade(puzzle).level == record["level"], record["source"]
        if found.count == 1:
            assert found.solutions == (corpus.flat(record["solution"]),), record["source"]
