from random import Random

import msgspec
import pytest

from puzzles.engine import (
    Level,
    Puzzle,
    Technique,
    count_solutions,
    explain,
    hint_text,
    next_hint,
    next_placement,
    position_needing,
    reasoning_for,
)
from puzzles.engine.techniques import FINDERS
from puzzles.engine.techniques.argument import ClueSet
from puzzles.formats import read_one
from tests import corpus
from tests.puzzles.engine import checker, reference
from tests.puzzles.engine.boards import OWN_TECHNIQUES, SHELVES, each_without_one, made

SMALL = [shelf for shelf in SHELVES if shelf[1] <= 6]
ON_A_LINE = {Technique.FEW_ORDERS, Technique.LINE_ORDERS}
FROM_ONE_CLUE = {
    Technique.LAST_CELLS: reference.last_cells,
    Technique.SECOND_TALLEST: reference.second_tallest,
    Technique.TALLEST_SPOT: reference.counting,
    Technique.ALREADY_SEEN: reference.counting,
    Technique.COUNTING: reference.counting,
}


def partial_board(one, rng, noted):
    """Some right heights and, if `noted`, notes in some cells: true, but often stale or scant."""
    share, n = rng.choice([0.05, 0.2, 0.5]), one.puzzle.size
    pairs = zip(one.solution, one.puzzle.givens, strict=True)
    grid = [height if given or rng.random() < share else 0 for height, given in pairs]
    notes = [
        rng.getrandbits(n) | rng.getrandbits(n) | 1 << height - 1
        if noted and not grid[cell] and rng.random() < 0.5
        else 0
        for cell, height in enumerate(one.solution)
    ]
    return grid, notes


def follow(puzzle, solution, grid=None, notes=None):
    """Apply hints to the end. Yields each with the candidates of the board that it was given on."""
    grid, notes = list(grid or puzzle.givens), list(notes or [0] * len(solution))
    for _hint in range(len(solution) * puzzle.size):
        if not (hint := next_hint(puzzle, solution, grid, notes)):
            assert tuple(grid) == solution
            return
        yield hint, candidates(puzzle, grid, notes)
        for cell, height, marks in hint.edits:
            assert not grid[cell]
            assert height == solution[cell] or marks >> solution[cell] - 1 & 1
            grid[cell], notes[cell] = height, marks
    raise AssertionError("the hints go round in circles")


def candidates(puzzle, grid, notes):
    return [
        {height}
        if height
        else {h for h in range(1, puzzle.size + 1) if not marks or marks >> h - 1 & 1}
        - {grid[peer] for peer in peers}
        for height, marks, peers in zip(grid, notes, puzzle.geometry.peers, strict=True)
    ]


def follows(puzzle, board, step):
    """Whether the step's own reason holds on this board, by the plain ladder."""
    technique, after = step.technique, [set(heights) for heights in board]

    def places(height):
        return {c for house in step.houses[:1] for c in house.cells if height in board[c]}

    if technique in (Technique.SHORT_TRY, Technique.LONG_TRY):
        cell = step.placements[0][0]
        following = [reference.singles, reference.line_orders][: 1 + (technique == "long-try")]
        return len(board[cell]) == 2 and reference.fails(
            puzzle, board, cell, step.heights[0], following
        )
    if technique is Technique.NAKED_SINGLE:
        return len(board[step.placements[0][0]]) == 1
    if technique is Technique.HIDDEN_SINGLE:
        return len(places(step.placements[0][1])) == 1
    if technique in (Technique.NAKED_PAIR, Technique.NAKED_TRIPLE):
        return all(board[cell] <= set(step.heights) for cell in step.cells)
    if technique in (Technique.HIDDEN_PAIR, Technique.HIDDEN_TRIPLE, Technique.POINTING):
        return all(places(height) <= set(step.cells) for height in step.heights)
    if technique is Technique.FISH:
        cells = {cell for house in step.houses for cell in house.cells} - set(step.cells)
        return not any(step.heights[0] in board[cell] for cell in cells)

    slots = {
        *step.slots,
        *map(puzzle.geometry.facing, step.slots if technique in ON_A_LINE else ()),
    }
    clues = tuple(clue * (slot in slots) for slot, clue in enumerate(puzzle.clues))
    reason = reference.line_orders if technique in ON_A_LINE else reference.edges
    reason = FROM_ONE_CLUE.get(technique, reason)
    reason(Puzzle(puzzle.size, clues, puzzle.givens, puzzle.box), after)
    return all(after[cell] == {height} for cell, height in step.placements) and all(
        height not in after[cell] for cell, height in step.removals
    )


def argues(puzzle, board, step):
    """Whether a list, cases or a chain replays. The plain ladder alone would allow a bare count."""
    if not (step.chain or step.dead_end or step.suppositions or step.technique in ON_A_LINE):
        return True
    rules = checker.Rules(puzzle.size, puzzle.clues, puzzle.box)
    try:
        checker.check_step(rules, board, msgspec.json.decode(msgspec.json.encode(step)))
    except AssertionError:
        return False
    return True


def all_follow(puzzle, board, steps, skipping=None):
    board = [set(heights) for heights in board]
    for step in steps:
        if step.removals != (skipping,) and not (
            follows(puzzle, board, step) and argues(puzzle, board, step)
        ):
            return False
        for cell, height in set(step.removals) - {skipping}:
            board[cell].remove(height)
    return True


def assert_forced_and_needed(puzzle, solution, *board):
    run = []
    for hint, heights in follow(puzzle, solution, *board):
        run += [(step, heights) for step in hint.steps]
        if hint.steps[-1].placements:
            steps, start, run = [step for step, _heights in run], run[0][1], []
            assert all_follow(puzzle, start, steps)
            for removal in (removal for step in steps for removal in step.removals):
                assert not all_follow(puzzle, start, steps, skipping=removal)


@pytest.mark.parametrize("shelf", SHELVES, ids=str)
def test_hints_finish_a_puzzle_from_any_correct_board_within_its_level(shelf):
    one, rng = made(*shelf), Random(str(shelf))
    boards = [partial_board(one, rng, noted) for noted in (False, True) * (1 + (shelf[1] < 8))]
    for board in [(None, None), *boards]:
        for hint, heights in follow(one.puzzle, one.solution, *board):
            removals = [removal for step in hint.steps for removal in step.removals]
            assert hint.kind == "step"
            assert all(step.technique.level.rank <= one.rating.level.rank for step in hint.steps)
            assert all(height in heights[cell] for cell, height in removals)
            assert {cell for cell, _height, _marks in hint.edits} <= set(hint.cells)
            for cell, _height, marks in (edit for edit in hint.edits if not edit[1]):
                left = heights[cell] - {h for c, h in removals if c == cell}
                assert marks == sum(1 << height - 1 for height in left)


@pytest.mark.parametrize("shelf", SMALL, ids=str)
def test_each_hint_is_forced_on_the_board_and_each_elimination_is_needed(shelf):
    for seed in range(3):
        one = made(*shelf, seed)
        board = partial_board(one, Random(seed), noted=True) if seed == 2 else ()
        assert_forced_and_needed(one.puzzle, one.solution, *board)


@pytest.mark.parametrize(
    "game_id", ["5:2//3//2/3/2//1/2////3///4///", "5:/2/3//5/2/2/2/3////3/2//////"]
)
def test_no_elimination_is_wasted_where_it_would_bring_a_better_route_into_view(game_id):
    puzzle = read_one(game_id).puzzle
    assert_forced_and_needed(puzzle, count_solutions(puzzle).solutions[0])


def test_a_hint_says_when_it_strikes_less_than_its_reason_would():
    puzzle = Puzzle(4, (3, 3) + (0,) * 14, (0,) * 16)
    clue_set = ClueSet.of(puzzle)
    shape, argument = clue_set.layout, next(FINDERS["too-close"](clue_set, clue_set.layout.start))
    part = explain(puzzle, argument.step(shape.start, shape.mask([(0, 4)])))
    whole = explain(puzzle, argument.step(shape.start, argument.clears))
    assert part.endswith("So for a start, row 1, column 1 cannot be 4.")
    assert whole.endswith("So row 1, column 1 cannot be 3 or 4. Also, row 2, column 1 cannot be 4.")


@pytest.mark.parametrize("shelf", SMALL, ids=str)
def test_the_easiest_reasoning_comes_first(shelf):
    """No hint goes past a level whose techniques could have placed a cell."""
    one = made(*shelf)
    for hint, board in follow(one.puzzle, one.solution):
        if rank := hint.technique.level.rank:
            easier = [t for added in list(reference.LADDER.values())[:rank] for t in added]
            settled = [len(heights) == 1 for heights in board]
            reference.exhaust(one.puzzle, board, easier)
            assert [len(heights) == 1 for heights in board] == settled


@pytest.mark.parametrize("shelf", SMALL, ids=str)
def test_a_hint_names_its_clues_and_cells(shelf):
    one = made(*shelf)
    shape = one.puzzle.geometry
    for hint, _board in follow(one.puzzle, one.solution):
        text = hint_text(one.puzzle, hint).lower()
        assert not set(text) & set("{}")
        assert all(one.puzzle.clues[slot] for slot in hint.slots)
        assert all(shape.line(slot).name in text for slot in hint.slots)
        if len(hint.edits) == 1 and hint.technique is not Technique.CLUE_OF_N:
            assert shape.cell_name(hint.edits[0][0]) in text


@pytest.mark.parametrize("technique", [Technique.SHORT_TRY, Technique.LONG_TRY])
def test_a_try_shows_a_chain_in_which_each_link_follows_from_the_last(technique):
    for seed in range(3):
        position = position_needing(technique, seed)
        puzzle, step = position.puzzle, position.step
        board = candidates(puzzle, position.grid, position.notes)
        text = explain(puzzle, step)

        def place(cell, height, board=board, puzzle=puzzle):
            board[cell] = {height}
            for peer in puzzle.geometry.peers[cell]:
                board[peer].discard(height)

        place(step.placements[0][0], step.heights[0])
        for link in step.chain:
            assert follows(puzzle, board, link)
            for cell, height in link.removals:
                board[cell].remove(height)
            for cell, height in link.placements:
                assert puzzle.geometry.cell_name(cell) in text
                place(cell, height)
        if step.dead_end.kind == "line":
            reference.line_orders(puzzle, board)
        assert reference.broken(puzzle, board)
        assert "but " in text.lower()


def test_a_wrong_height_is_pointed_out_first_and_then_wrong_notes():
    one = made("skyscrapers", 4, "easy")
    grid, notes = [0] * 16, [0] * 16
    notes[1] = 0b1111 ^ 1 << one.solution[1] - 1
    grid[6] = one.solution[6] % 4 + 1

    hint = next_hint(one.puzzle, one.solution, grid, notes)
    assert (hint.kind, hint.edits) == ("wrong-height", ((6, 0, 0),))
    assert "The height in row 2, column 3 is wrong" in hint_text(one.puzzle, hint)
    grid[6] = 0
    hint = next_hint(one.puzzle, one.solution, grid, notes)
    assert (hint.kind, hint.edits) == ("wrong-notes", ((1, 0, 0),))
    assert "The notes in row 1, column 2 leave out" in hint_text(one.puzzle, hint)


def test_past_the_ladder_a_hint_says_so_and_offers_a_cell():
    one = made("skyscrapers", 6, "expert")
    puzzle = next(each_without_one(one.puzzle, "clues"))
    reveals = [hint for hint, _board in follow(puzzle, one.solution) if hint.kind == "reveal"]
    name = puzzle.geometry.cell_name(reveals[0].cells[0])
    assert hint_text(puzzle, reveals[0]) == (
        "None of the techniques that hints teach gets any further here. "
        f"Apply this hint to reveal {name}."
    )


def test_a_board_of_another_size_is_refused():
    one = made("skyscrapers", 4, "easy")
    with pytest.raises(ValueError, match="16 cells"):
        next_hint(one.puzzle, one.solution, [0] * 25, [0] * 25)


@corpus.needs_corpus
def test_hints_finish_published_puzzles_and_reveal_only_in_those_without_a_level():
    unique = [record for record in corpus.records() if record["solutions"] == 1]
    for record in [r for index, r in enumerate(unique) if index % 20 == 0 or not r["level"]]:
        hints = follow(corpus.puzzle_of(record), corpus.flat(record["solution"]))
        kinds = {hint.kind for hint, _board in hints}
        assert ("reveal" in kinds) == (record["level"] is None), record["source"]


@pytest.mark.parametrize("level", list(map(str, Level)))
def test_the_reasoning_for_a_placement_holds_on_a_board_without_notes(level):
    one = made("skyscrapers", 5, level)
    puzzle, grid = one.puzzle, [0] * 25
    while not all(grid):
        board = candidates(puzzle, grid, [0] * 25)
        steps = next_placement(puzzle, grid)
        cell, height = steps[-1].placements[0]
        aimed = reasoning_for(puzzle, one.solution, grid, cell)
        assert (cell, one.solution[cell]) in aimed[-1].placements
        assert all_follow(puzzle, board, steps)
        assert all_follow(puzzle, board, aimed)
        grid[cell] = height
        assert reasoning_for(puzzle, one.solution, grid, cell) is None
    assert next_placement(puzzle, grid) is None
    assert next_placement(puzzle, [1] * 2 + [0] * 23) is None


@pytest.mark.parametrize("technique", Technique)
def test_there_is_a_position_for_every_technique(technique):
    position = position_needing(technique, seed=1)
    puzzle = position.puzzle
    hint = next_hint(puzzle, position.solution, position.grid, position.notes)
    assert hint.step == position.step
    assert hint.technique is technique
    if technique not in OWN_TECHNIQUES:  # the checker replays those, since it knows their rules
        assert follows(puzzle, candidates(puzzle, position.grid, position.notes), position.step)
    assert explain(puzzle, position.step)[0].isalnum()
