"""Every hint is an argument that can be checked on the board, and read a screen at a time."""

from copy import deepcopy
from functools import cache
from itertools import count, groupby, islice, product
from random import Random

import msgspec
import pytest

from puzzles.engine import (
    Generated,
    Hint,
    Level,
    Puzzle,
    Technique,
    arguing,
    count_solutions,
    grade,
    hint_stages,
    hint_text,
    is_argued,
    next_hint,
    position_needing,
    solving_path,
    step_screens,
)
from puzzles.engine.candidates import layout
from puzzles.engine.ruleset import ruleset
from puzzles.engine.techniques import FINDERS
from puzzles.engine.techniques.argument import ClueSet
from puzzles.engine.techniques.orders import line_orders
from tests import corpus
from tests.puzzles.engine import checker, reference
from tests.puzzles.engine.boards import SHELVES, made
from tests.puzzles.engine.test_hints import partial_board

LONGEST_CHAIN = {"easy": 0, "medium": 0, "hard": 4, "expert": 8}
ARGUED_SHELVES = [shelf for shelf in SHELVES if shelf[1] <= 7 or shelf[2] != "expert"]


def solved(size, clues):
    puzzle = Puzzle(size, tuple(map(int, clues)), (0,) * size**2)
    return Generated(puzzle, count_solutions(puzzle).solutions[0], grade(puzzle))


def stored(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def rules_of(puzzle):
    return checker.Rules(puzzle.size, puzzle.clues, puzzle.box, **puzzle.rules.parts)


def hints_of(one, grid=None, notes=None):
    """Each hint to the end of the puzzle, with the board that it was given on."""
    grid, notes = list(grid or one.puzzle.givens), list(notes or [0] * len(one.solution))
    while hint := next_hint(one.puzzle, one.solution, grid, notes):
        yield hint, tuple(grid), tuple(notes)
        for cell, height, marks in hint.edits:
            grid[cell], notes[cell] = height, marks


def puzzles_of(shelf):
    return (made(*shelf, seed) for seed in count())


@cache
def sample(shelf):
    """A puzzle's hints from its givens, and from boards with heights and with notes."""
    one, rng = next(puzzles_of(shelf)), Random(str(shelf))
    boards = [(), partial_board(one, rng, noted=False), partial_board(one, rng, noted=True)]
    return one, [each for board in boards for each in hints_of(one, *board)]


@pytest.mark.parametrize("shelf", ARGUED_SHELVES, ids=str)
def test_every_hint_replays_from_its_stored_data(shelf):
    one, hints = sample(shelf)
    for hint, grid, notes in hints:
        assert msgspec.json.decode(msgspec.json.encode(hint), type=Hint) == hint
        checker.check_hint(rules_of(one.puzzle), grid, notes, stored(hint), LONGEST_CHAIN[shelf[2]])


@pytest.mark.parametrize("shelf", ARGUED_SHELVES, ids=str)
def test_the_solving_path_replays_too(shelf):
    puzzle = next(puzzles_of(shelf)).puzzle
    rules = rules_of(puzzle)
    board = rules.board(puzzle.givens, [0] * puzzle.size**2)
    for step in solving_path(puzzle):
        assert len(step.chain) <= LONGEST_CHAIN[shelf[2]]
        board = checker.check_step(rules, board, stored(step))
    assert all(len(heights) == 1 for heights in board)


@pytest.mark.parametrize("shelf", ARGUED_SHELVES, ids=str)
def test_no_screen_passes_forty_words_and_each_draws_what_is_true(shelf):
    one, hints = sample(shelf)
    shape = one.puzzle.geometry
    for hint, grid, _notes in hints:
        stages = hint_stages(one.puzzle, hint)
        assert hint_text(one.puzzle, hint) == " ".join(s.text for s in stages.argument)
        assert hint.technique.title in stages.technique.text
        assert stages.look.cells
        assert not any(s.placed or s.struck or s.ghosts for s in (stages.look, stages.technique))
        for screen in (stages.look, stages.technique, *stages.argument):
            assert len(screen.text.split()) <= 40
            assert screen.text.endswith((".", "?"))
            assert not any(grid[cell] for cell, _ in screen.ghosts + screen.candidates)
            assert all(dict(screen.candidates)[c] >> h - 1 & 1 for c, h in screen.struck)
            assert all(one.solution[cell] == height for cell, height in screen.placed)
            assert screen.ghosts or all(one.solution[c] != h for c, h in screen.struck)
            if view := screen.side_view:
                ghosts = dict(screen.ghosts)
                assert view.heights == tuple(
                    ghosts.get(c, grid[c]) for c in shape.sightlines[view.slot]
                )
        last = stages.argument[-1]
        assert (last.placed, last.struck) == (hint.steps[-1].placements, hint.steps[-1].removals)


@pytest.mark.parametrize("size", [5, 6, 7, 9])
def test_every_count_and_every_split_into_cases_can_be_spelled_out(size):
    """On lines with random candidates, which reach far odder counts than puzzles do."""
    rng, shape, kinds = Random(size), layout(ruleset(size)), set()
    for _case in range(120):
        order = rng.sample(range(1, size + 1), size)
        clues = [0] * 4 * size
        clues[2 * size], clues[3 * size] = reference.sees(order), reference.sees(order[::-1])
        puzzle, share = Puzzle(size, tuple(clues), (0,) * size**2), rng.choice([0.3, 0.5, 0.7])
        gone = [
            (c, h) for c, h in product(range(size), order) if h != order[c] and rng.random() > share
        ]
        state = shape.start & ~shape.mask(gone)
        notes = [shape.heights(state, cell) for cell in range(size**2)]
        rules = rules_of(puzzle)
        board = rules.board(puzzle.givens, notes)
        for technique in (Technique.COUNTING, Technique.LINE_ORDERS):
            for argument in islice(FINDERS[technique](ClueSet.of(puzzle), state), 3):
                step = argument.step(state, argument.clears)
                checker.check_step(rules, board, stored(step))
                assert all(len(s.text.split()) <= 40 for s in step_screens(puzzle, step))
                kinds |= {r.kind for each in step.suppositions for r in each.dead_end.reasons}
    assert kinds >= {"seen", "cell-seen", "tallest-seen", "hides", "cell-hides", "only", "one-of"}


def test_a_count_is_spelled_out_with_the_line_side_on():
    puzzle = Puzzle(5, (0,) * 10 + (2,) + (0,) * 9, (2,) + (0,) * 24)
    clue_set = ClueSet.of(puzzle)
    state, wanted = clue_set.layout.state_of(puzzle.givens), clue_set.layout.mask([(1, 4)])
    found = FINDERS[Technique.ALREADY_SEEN](clue_set, state)
    counted, concluded = step_screens(puzzle, next(found).step(state, wanted))
    assert counted.text == (
        "Suppose that row 1, column 2 is 4. Count from the left clue of row 1. The 2 and 4 are "
        "seen. The 5 must be seen too. The count is at least 3, but the clue is 2."
    )
    assert counted.ghosts == ((1, 4),)
    assert (counted.side_view.slot, counted.side_view.heights) == (10, (2, 4, 0, 0, 0))
    assert (concluded.text, concluded.struck) == ("So row 1, column 2 cannot be 4.", ((1, 4),))


def test_a_try_plays_a_step_a_screen():
    one = next(
        o
        for o in puzzles_of(("skyscrapers", 5, "hard"))
        if any(s.chain for s in solving_path(o.puzzle))
    )
    step = next(step for step in solving_path(one.puzzle) if step.chain)
    *played, dead_end, concluded = step_screens(one.puzzle, step)
    supposed = ((step.placements[0][0], step.heights[0]), *(s.placements[0] for s in step.chain))
    assert [screen.ghosts for screen in played] == [supposed[: i + 1] for i in range(len(supposed))]
    assert (dead_end.ghosts, dead_end.failing) == (supposed, step.dead_end.cells)
    assert (concluded.ghosts, concluded.placed) == ((), step.placements)


def corruptions(data, size):
    """Copies of a step that each drop one part of its argument, or change one height in it."""
    lists = ("suppositions", "cases", "orders", "rejected_orders", "reasons")
    for key, value in data.items():
        if key in lists and value:
            yield key, data | {key: value[:-1]}
        if key == "placements" and value:
            yield key, data | {key: [[value[0][0], value[0][1] % size + 1]]}
        if key == "height" or (key == "number" and data.get("kind") == "clue"):
            yield key, data | {key: value % size + 1}
        if key == "chain" and value and "technique" in data:
            yield key, data | {key: []}
        if key == "dead_end" and value:
            yield from ((k, data | {key: bad}) for k, bad in corruptions(value, size))
        if key == "suppositions" and value:
            yield from (
                (k, data | {key: [bad, *value[1:]]}) for k, bad in corruptions(value[0], size)
            )


def test_the_checker_rejects_corrupted_arguments():
    rejected = set()
    for shelf in [shelf for shelf in ARGUED_SHELVES if shelf[1] in (6, 7)]:
        one, hints = sample(shelf)
        rules = rules_of(one.puzzle)
        for hint, grid, notes in hints:
            step, board = stored(hint.step), rules.board(grid, notes)
            cell = (step["placements"] or step["removals"])[0][0]
            too_much = step | {"removals": [*step["removals"], [cell, one.solution[cell]]]}
            for key, bad in [("removals", too_much), *corruptions(deepcopy(step), one.puzzle.size)]:
                with pytest.raises((AssertionError, TypeError)):
                    checker.check_step(rules, board, bad)
                rejected.add(key)
    assert rejected >= {
        "removals",
        "placements",
        "suppositions",
        "reasons",
        "chain",
        "cases",
        "rejected_orders",
    }


@pytest.mark.parametrize("technique", Technique)
def test_the_position_for_each_lesson_is_argued(technique):
    position = position_needing(technique, seed=1)
    rules = rules_of(position.puzzle)
    checker.check_step(rules, rules.board(position.grid, position.notes), stored(position.step))


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_hints_stay_argued_even_if_their_own_search_finds_no_short_chain(level, monkeypatch):
    monkeypatch.setattr(arguing, "_shortest", lambda _attempts, _longest: [])
    rng, tries = Random(level), 0
    puzzles = puzzles_of(("skyscrapers", 5, level))
    needing_a_try = (one for one in puzzles if not is_argued(one.puzzle, level, allow_tries=False))
    for one in islice(needing_a_try, 6):
        rules = rules_of(one.puzzle)
        for board in [(), *(partial_board(one, rng, noted=True) for _board in range(3))]:
            for hint, grid, notes in hints_of(one, *board):
                checker.check_hint(rules, grid, notes, stored(hint), LONGEST_CHAIN[level])
                tries += bool(hint.steps[-1].dead_end)
    assert tries


def test_is_argued_asks_more_than_the_level_does():
    long_chain = solved(5, "04010400302020003300")
    assert long_chain.rating.level is Level.HARD
    assert not is_argued(long_chain.puzzle, "hard")
    assert max(len(step.chain) for step in solving_path(long_chain.puzzle)) > 4
    assert not is_argued(Puzzle(4, (0,) * 16, (0,) * 16), "expert")


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_is_argued_knows_the_level_and_whether_a_try_is_needed(level):
    for one in islice(puzzles_of(("skyscrapers", 6, level)), 6):
        assert is_argued(one.puzzle, level)
        assert not is_argued(one.puzzle, list(Level)[Level(level).rank - 1])
        if level != "expert":  # where hints take a short try before a fish that would spare it
            no_try = not any(step.dead_end for step in solving_path(one.puzzle))
            assert is_argued(one.puzzle, level, one.solution, allow_tries=False) == no_try


def test_a_bare_count_says_that_it_is_one_and_the_checker_refuses_it():
    puzzle = Puzzle(6, (0,) * 12 + (3,) + (0,) * 11, (0,) * 36)
    clue_set = ClueSet.of(puzzle)
    argument = next(line_orders(clue_set, clue_set.layout.start))
    step = argument.step(clue_set.layout.start, argument.clears)
    assert step_screens(puzzle, step)[0].text.startswith(
        "This is a bare count, with no shorter argument: 225 orders of row 1"
    )
    with pytest.raises(AssertionError):
        checker.check_step(
            rules_of(puzzle), rules_of(puzzle).board([0] * 36, [0] * 36), stored(step)
        )


def test_a_long_way_to_a_placement_takes_few_hints():
    """Given one elimination at a time, this 7×7 once took thirteen hints that placed nothing."""
    one = solved(7, "4036402033003000264003230033")
    hints = list(hints_of(one))
    placing = (bool(hint.steps[-1].placements) for hint, _grid, _notes in hints)
    assert max(len(list(run)) for places, run in groupby(placing) if not places) <= 4
    for hint, grid, notes in hints:
        checker.check_hint(rules_of(one.puzzle), grid, notes, stored(hint), 8)


@corpus.needs_corpus
def test_no_published_puzzle_of_a_hard_level_needs_a_bare_count():
    records = [record for record in corpus.records() if record["level"] in ("hard", "expert")]
    assert records
    for record in records:
        one = Generated(corpus.puzzle_of(record), corpus.flat(record["solution"]), None)
        for hint, grid, notes in hints_of(one):
            checker.check_hint(rules_of(one.puzzle), grid, notes, stored(hint), longest_chain=99)
