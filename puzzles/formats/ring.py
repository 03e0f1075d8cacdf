"""A puzzle as it looks: n + 2 rows of n + 2, with the clues in the outer ring."""

from collections.abc import Sequence

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle
from puzzles.formats.draft import Draft
from puzzles.formats.entry import FormatError
from puzzles.formats.values import PARK, to_rows

_SIGNS = {0: ".", PARK: "P"}


def to_draft(rows: Sequence[Sequence[int]]) -> Draft:
    top, *inner, bottom = rows
    if top[0] or top[-1] or bottom[0] or bottom[-1]:
        raise FormatError(
            _("A corner holds a number. The outer ring is for clues, and its corners are blank.")
        )
    clues = [*top[1:-1], *bottom[1:-1], *(row[0] for row in inner), *(row[-1] for row in inner)]
    return Draft(len(inner), clues, [height for row in inner for height in row[1:-1]])


def of_puzzle(puzzle: Puzzle, given_mark: str = "") -> list[str]:
    def marks(numbers: Sequence[int], prefix: str = "") -> list[str]:
        return [_SIGNS.get(number, f"{prefix}{number}") for number in numbers]

    left, right = marks(puzzle.side("left")), marks(puzzle.side("right"))
    inner = [
        [left[index], *marks(row, given_mark), right[index]]
        for index, row in enumerate(to_rows(puzzle.rules, puzzle.givens))
    ]
    rows = [marks([0, *puzzle.side("top"), 0]), *inner, marks([0, *puzzle.side("bottom"), 0])]
    width = len(str(max(puzzle.clues)))
    return [" ".join(mark.rjust(width) for mark in row) for row in rows]
