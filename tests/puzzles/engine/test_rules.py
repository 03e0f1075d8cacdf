import pytest

from puzzles.engine import InvalidPuzzleError, Puzzle, faults, fingerprint, is_solved, orientations
from puzzles.engine.rules import clues_of, seen
from puzzles.engine.ruleset import ruleset
from tests.puzzles.engine.boards import made

SQUARE = (2, 1, 4, 3, 1, 2, 3, 4, 3, 4, 1, 2, 4, 3, 2, 1)
BLANK = (0,) * 16


def texts(puzzle, grid):
    return [fault.text for fault in faults(puzzle, grid)]


def test_a_clue_counts_the_buildings_taller_than_all_in_front():
    line = [3, 1, 5, 2, 9, 4, 6, 7, 8]
    assert (seen(line), seen(reversed(line))) == (3, 2)
    assert clues_of(SQUARE, ruleset(4)) == (3, 3, 1, 2, 1, 2, 3, 3, 2, 4, 2, 1, 2, 1, 2, 4)


def test_check_names_a_missed_clue_once_its_line_is_full():
    puzzle = Puzzle(4, (0,) * 9 + (3,) + (0,) * 6, BLANK)
    assert texts(puzzle, SQUARE) == ["the left clue of row 2 wants 3 and sees 4"]
    assert not is_solved(puzzle, SQUARE)
    assert texts(puzzle, (*SQUARE[:7], 0, *SQUARE[8:])) == []


def test_check_names_repeats_and_changed_givens():
    puzzle = Puzzle(6, (0,) * 24, (5,) + (0,) * 35, (2, 3))
    grid = [0] * 36
    grid[0] = grid[5] = grid[7] = grid[30] = 1
    assert texts(puzzle, grid) == [
        "row 1, column 1 is given as 5",
        "row 1 holds 1 more than once",
        "column 1 holds 1 more than once",
        "box 1 holds 1 more than once",
    ]


def test_check_accepts_any_board_that_keeps_the_rules():
    puzzle = Puzzle(4, (0,) * 16, BLANK)
    assert is_solved(puzzle, SQUARE)
    assert is_solved(puzzle, SQUARE[::-1])
    assert not is_solved(puzzle, BLANK)


@pytest.mark.parametrize("grid", [SQUARE[1:], (5, *SQUARE[1:]), (-1, *SQUARE[1:])])
def test_check_refuses_what_is_not_a_board(grid):
    with pytest.raises(ValueError, match="16 heights from 0 to 4"):
        faults(Puzzle(4, (0,) * 16, BLANK), grid)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ((2, (0,) * 8, (0,) * 4), "size 2×2"),
        ((4, (0,) * 16, BLANK, (2, 2)), "Boxes of 2×2"),
        ((4, (0,) * 15, BLANK), "16 clue slots, not 15"),
        ((4, (0,) * 16, BLANK[1:]), "16 cells, not 15"),
        ((4, (5,) + (0,) * 15, BLANK), "the top clue of column 1 is 5"),
        ((4, (0,) * 16, (0, 7, *BLANK[2:])), "row 1, column 2 holds 7"),
    ],
)
def test_a_malformed_puzzle_is_refused_with_its_cause(values, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        Puzzle(*values)


@pytest.mark.parametrize(("variant", "size", "ways"), [("skyscrapers", 5, 8), ("sudoku", 6, 4)])
def test_rotations_and_mirrors_share_a_fingerprint(variant, size, ways):
    puzzle = made(variant, size, "hard").puzzle
    turned = orientations(puzzle)
    assert turned[0] == puzzle
    assert len(set(turned)) == ways
    assert {fingerprint(each) for each in turned} == {fingerprint(puzzle)}
    assert fingerprint(made(variant, size, "hard", seed=1).puzzle) != fingerprint(puzzle)


@pytest.mark.parametrize(
    ("size", "box", "stored"),
    [
        (4, None, "61c61440e72058e4ad9551c75d67cd7a1779b2e5d81c4e730e05d4b277f57c51"),
        (6, (2, 3), "854dc6904ffaed43e464896186e3d9babe611920d02bec7d795360490f002a73"),
    ],
)
def test_a_stored_fingerprint_stays_true(size, box, stored):
    clues, givens = (2, 1, *[0] * (4 * size - 2)), (0, 3, *[0] * (size * size - 2))
    assert fingerprint(Puzzle(size, clues, givens, box)) == stored
