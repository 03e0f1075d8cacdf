import importlib
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random
from statistics import median, quantiles

import pytest

from puzzles.engine import (
    Count,
    GenerationError,
    Level,
    Puzzle,
    answer_key,
    count_solutions,
    fingerprint,
    generate,
    grade,
    is_argued,
    is_solved,
    orientations,
)
from puzzles.engine.budget import Budget
from puzzles.engine.candidates import layout
from puzzles.engine.clauses import solve_by_clauses
from puzzles.engine.geometry import SIDES
from puzzles.engine.rules import clues_of
from puzzles.engine.ruleset import ruleset
from puzzles.engine.symmetry import half_turn_slot
from puzzles.engine.thinning import Draft, Solver
from tests.puzzles.engine.boards import SHELVES, each_without_one, made, printed, scattered

generator = importlib.import_module("puzzles.engine.generate")  # the function hides its name

PLAIN = [shelf for shelf in SHELVES if shelf[0] == "skyscrapers"]
SUDOKU = [shelf for shelf in SHELVES if shelf[0] == "sudoku"]


def samples(variant, size, level):
    return [made(variant, size, level, seed) for seed in range(3 if size <= 7 else 1)]


def solves(level, puzzle):
    found = grade(puzzle).level
    return found is not None and found.rank <= Level(level).rank


def assert_fair(one, variant, size, level):
    assert (one.puzzle.variant, one.puzzle.size) == (variant, size)
    assert is_solved(one.puzzle, one.solution)
    assert solve_by_clauses(one.puzzle, 100_000) == ([one.solution], True)
    assert grade(one.puzzle) == one.rating
    assert one.rating.level == level
    assert is_argued(one.puzzle, level)


@pytest.mark.parametrize("shelf", SHELVES, ids=str)
def test_every_shelf_gives_one_solution_at_exactly_its_level(shelf):
    for one in samples(*shelf):
        assert_fair(one, *shelf)


@pytest.mark.parametrize("shelf", SHELVES, ids=str)
def test_givens_are_absent_on_small_grids_and_elsewhere_each_is_needed(shelf):
    variant, size, level = shelf
    for one in samples(*shelf):
        if variant == "skyscrapers" and (size <= 6 or (size == 7 and level in ("hard", "expert"))):
            assert not any(one.puzzle.givens)
        assert not any(solves(level, less) for less in each_without_one(one.puzzle, "givens"))


@pytest.mark.parametrize(
    "shelf",
    [
        ("skyscrapers", 8, "hard"),
        ("skyscrapers", 9, "hard"),
        ("skyscrapers", 8, "expert"),
        ("sudoku", 6, "hard"),
    ],
    ids=str,
)
def test_no_givens_on_request(shelf):
    one = made(*shelf, givens="none")
    assert not any(one.puzzle.givens)
    assert_fair(one, *shelf)


@pytest.mark.parametrize("level", list(map(str, Level)))
def test_allowing_givens_keeps_the_level(level):
    batch = [made("skyscrapers", 6, level, seed, "allow") for seed in range(5)]
    assert any(any(one.puzzle.givens) for one in batch)
    for one in batch:
        assert_fair(one, "skyscrapers", 6, level)


@pytest.mark.parametrize("shelf", PLAIN, ids=str)
def test_clues_are_removed_down_to_the_floor_or_until_each_is_needed(shelf):
    _variant, size, level = shelf
    floor = {"easy": 2 * size, "expert": size}.get(level, 2 * size - 2)
    for one in samples(*shelf):
        assert printed(one.puzzle.clues) >= floor
        if printed(one.puzzle.clues) > floor:
            assert not any(solves(level, less) for less in each_without_one(one.puzzle, "clues"))


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_5_by_5_typically_prints_8_to_10_clues_and_seeds_differ(level):
    puzzles = [made("skyscrapers", 5, level, seed).puzzle for seed in range(30)]
    assert 8 <= median(printed(puzzle.clues) for puzzle in puzzles) <= 10
    assert len(set(map(fingerprint, puzzles))) == 30


@pytest.mark.parametrize("size", [5, 6])
def test_the_most_played_shelves_are_varied_and_rise_evenly(size):
    """A smaller sample of what the variety benchmark measures."""
    medians = []
    for level in ("easy", "medium", "hard"):
        batch = [made("skyscrapers", size, level, seed) for seed in range(30)]
        assert len({answer_key(one.solution) for one in batch}) >= 28
        assert sum(size in one.puzzle.clues for one in batch) <= 15
        assert sum(is_argued(one.puzzle, level, allow_tries=False) for one in batch) >= 15
        low, *_, high = quantiles(efforts := [one.rating.effort for one in batch], n=10)
        assert high <= 2.5 * low
        medians.append(median(efforts))
    assert all(1.3 <= harder / easier <= 3 for easier, harder in pairwise(medians))


@pytest.mark.parametrize("shelf", [s for s in SHELVES if s[1] <= 6 or s[2] == "easy"], ids=str)
def test_a_symmetric_layout_is_the_same_upside_down_and_has_no_spare_pair(shelf):
    variant, size, level = shelf
    one = generate(*shelf, seed=0, symmetric=True)
    assert_fair(one, *shelf)
    top, bottom, left, right = (list(map(bool, one.puzzle.side(side))) for side in SIDES)
    assert (top, left) == (bottom[::-1], right[::-1])
    assert not any(solves(level, less) for less in each_without_one(one.puzzle, "givens"))
    clues, floor = one.puzzle.clues, {"easy": 2 * size, "expert": size}.get(level, 2 * size - 2)
    if variant == "sudoku":
        for less in each_without_one(one.puzzle, "clues"):
            assert count_solutions(less).count == 2
    elif printed(clues) - 2 >= floor:
        for slot in (slot for slot, clue in enumerate(clues) if clue):
            pair = (slot, half_turn_slot(slot, size))
            fewer = tuple(clue * (other not in pair) for other, clue in enumerate(clues))
            assert not solves(level, replace(one.puzzle, clues=fewer))


@pytest.mark.parametrize("floor", [2, 8])
def test_every_thinning_of_a_square_is_listed_once(floor):
    solver, sizes = Solver.of(Level.HARD), set()
    groups = sorted({tuple(sorted((slot, half_turn_slot(slot, 5)))) for slot in range(20)})
    for seed in range(3):
        square = made("skyscrapers", 5, "easy", seed).solution
        shape, clues = layout(ruleset(5)), clues_of(square, ruleset(5))
        draft = Draft(shape, square, clues, groups, [], groups, [], Random(0), Budget(10_000))
        choices = (c for size in range(floor // 2, 11) for c in combinations(groups, size))
        finished = {c for c in choices if replace(draft, groups=c).is_finished_by(solver)}
        thinnest = [c for c in finished if finished.isdisjoint(combinations(c, len(c) - 1))]
        listed = [each.groups for each in draft.every_thinning(solver, floor)]
        assert sorted(listed) == sorted(thinnest)
        sizes.update(map(len, listed))
    assert len(sizes) > 1


def test_an_answer_shares_its_key_with_its_rotations_and_mirrors_and_with_no_other():
    def turned(grid):
        return frozenset(each.givens for each in orientations(Puzzle(4, (0,) * 16, grid)))

    squares = {scattered(4, None, seed)[1] for seed in range(200)}
    families = {turned(square) for square in squares}
    assert all(len(set(map(answer_key, family))) == 1 for family in families)
    assert len(set(map(answer_key, squares))) == len(families) < len(squares)


@pytest.mark.parametrize("grid", [(1, 2, 3), (0,) * 16, (5,) * 16])
def test_only_a_filled_square_has_an_answer_key(grid):
    with pytest.raises(ValueError, match="an answer is"):
        answer_key(grid)


@pytest.mark.parametrize("shelf", SUDOKU, ids=str)
def test_a_sudoku_needs_its_edge_and_every_clue_on_it(shelf):
    for one in samples(*shelf):
        edgeless = replace(one.puzzle, clues=(0,) * len(one.puzzle.clues))
        for less in (edgeless, *each_without_one(one.puzzle, "clues")):
            first, second = count_solutions(less).solutions
            assert first != second
            assert is_solved(less, first)
            assert is_solved(less, second)


@pytest.mark.parametrize(
    ("check", "verdict"),
    [
        ("is_solved", lambda puzzle, grid: False),
        ("count_solutions", lambda puzzle: Count(2, count_solutions(puzzle).solutions)),
        ("count_solutions", lambda puzzle: Count(None, count_solutions(puzzle).solutions)),
        ("count_solutions", lambda puzzle: Count(1, ((1,) * 16,))),
        ("is_argued", lambda puzzle, level, solution: False),
        ("grade", lambda puzzle: replace(grade(puzzle), level=Level.MEDIUM)),
    ],
)
def test_a_puzzle_that_fails_a_final_check_never_ships(monkeypatch, check, verdict):
    monkeypatch.setattr(generator, "BUDGET", 300)
    assert generate("skyscrapers", 4, "easy", seed=1)
    monkeypatch.setattr(generator, check, verdict)
    with pytest.raises(GenerationError, match="No such puzzle was found in 300 steps"):
        generate("skyscrapers", 4, "easy", seed=1)


def test_progress_counts_steps_and_changes_nothing():
    told = []
    one = generate("skyscrapers", 7, "hard", seed=0, progress=lambda *pair: told.append(pair))
    assert one == made("skyscrapers", 7, "hard")
    assert len(told) > 1
    assert told == sorted(set(told))
    assert {budget for _used, budget in told} == {generator.BUDGET}


@pytest.mark.parametrize(
    ("variant", "size", "level", "givens", "cause"),
    [
        ("kenken", 5, "easy", "auto", "“kenken” is not one of skyscrapers, sudoku"),
        ("skyscrapers", 5, "fiendish", "auto", "“fiendish” is not one of easy, medium"),
        ("skyscrapers", 5, "easy", "some", "“some” is not one of auto, none, allow"),
        ("skyscrapers", 10, "easy", "auto", "sizes are 3, 4, 5, 6, 7, 8, 9"),
        ("sudoku", 4, "easy", "auto", "sizes are 6, 9"),
        ("skyscrapers", 7, "medium", "none", "easy and medium puzzles need givens"),
        ("sudoku", 9, "expert", "none", "Skyscraper Sudoku needs givens"),
        ("sudoku", 6, "easy", "none", "Skyscraper Sudoku needs givens"),
    ],
)
def test_an_impossible_request_is_refused_with_its_cause(variant, size, level, givens, cause):
    with pytest.raises(GenerationError, match=cause):
        generate(variant, size, level, seed=1, givens=givens)


def test_a_symmetric_sudoku_without_givens_is_refused():
    with pytest.raises(GenerationError, match="symmetric layout"):
        generate("sudoku", 6, "hard", seed=1, givens="none", symmetric=True)
