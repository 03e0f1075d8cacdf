"""A puzzle as it looks: n + 2 rows of n + 2, with the clues in the outer ring."""

from collections.abc import Sequence

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle, rows_of
from puzzles.formats.entry import FormatError
from puzzles.formats.values import assemble


def to_puzzle(rows: Sequence[Sequence[int]], box: tuple[int, int] | None = None) -> Puzzle:
    top, *inner, bottom = rows
    if top[0] or top[-1] or bottom[0] or bottom[-1]:
        raise FormatError(
            _("A corner holds a number. The outer ring is for clues, and its corners are blank.")
        )
    clues = [*top[1:-1], *bottom[1:-1], *(row[0] for row in inner), *(row[-1] for row in inner)]
    return assemble(len(inner), clues, [height for row in inner for height in row[1:-1]], box=box)


def of_puzzle(puzzle: Puzzle, given_mark: str = "") -> list[str]:
    def marks(numbers: Sequence[int], prefix: str = "") -> list[str]:
        return [f"{prefix}{number}" if number else "." for number in numbers]

    left, right = marks(puzzle.side("left")), marks(puzzle.side("right"))
    inner = [
        [left[index], *marks(row, given_mark), right[index]]
        for index, row in enumerate(rows_of(puzzle.givens, puzzle.size))
    ]
    rows = [marks([0, *puzzle.side("top"), 0]), *inner, marks([0, *puzzle.side("bottom"), 0])]
    return [" ".join(row) for row in rows]
