"""Answer grids, which books and people put after their puzzles."""

from collections import deque
from itertools import islice

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.rules import is_solved
from puzzles.engine.ruleset import SIZES
from puzzles.formats import fields
from puzzles.formats.entry import FormatError
from puzzles.formats.pieces import Found, Piece, TextLines, filled

ANSWER = "answer"  # in place of a format's name

_LONGEST_ROW = 100


def find(lines: TextLines, start: int) -> Found | None:
    """A square with each height once in every row and column, and no clues around it."""
    size = len(_row(lines[start]))
    if size not in SIZES:
        return None
    indexes = list(islice(filled(lines, start), size))
    rows = [_row(lines[index]) for index in indexes]
    if any(len(row) != size for row in rows):
        return None
    if any(len(set(column)) != size for column in zip(*rows, strict=True)):
        return None
    return Found([Piece(start, ANSWER, "".join(rows))], indexes[-1] + 1)


def _row(line: str) -> str:
    """The digits of a line that holds each height once and nothing else."""
    digits = "".join(fields.split(line)) if len(line) <= _LONGEST_ROW else ""
    return digits if "".join(sorted(digits)) == "123456789"[: len(digits)] else ""


class Unanswered:
    """The puzzles of a file so far. An answer follows its puzzle, or all follow in order."""

    def __init__(self) -> None:
        self._puzzles: deque[Puzzle] = deque()

    def add(self, puzzle: Puzzle) -> None:
        self._puzzles.append(puzzle)

    def answer_with(self, grid: tuple[int, ...]) -> bool:
        """Cross off the puzzle that this grid solves, and tell whether there was one."""
        for end in (-1, 0) if self._puzzles and all(grid) else ():
            puzzle = self._puzzles[end]
            if len(grid) == puzzle.size**2 and is_solved(puzzle, grid):
                del self._puzzles[end]
                return True
        return False


def refusal() -> FormatError:
    return FormatError(_("This looks like an answer grid, but it does not solve the puzzle above."))
