"""Answer grids, which books and people put after their puzzles."""

from collections import deque
from collections.abc import Sequence
from itertools import islice

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.rules import is_solved
from puzzles.engine.ruleset import MOST_PARKS, SIZES
from puzzles.formats import fields, values
from puzzles.formats.entry import FormatError
from puzzles.formats.pieces import Found, Piece, TextLines, filled

ANSWER = "answer"  # in place of a format's name

_LONGEST_ROW = 100
_PARKS = fields.PARKS | fields.BLANKS | {"0", "X", "x"}  # an answer has no blanks


def find(lines: TextLines, start: int) -> Found | None:
    """A square with each height once in every row and column, and no clues around it."""
    size = len(_row(lines[start]))
    if size not in SIZES:
        return None
    indexes = list(islice(filled(lines, start), size))
    rows = [_row(lines[index]) for index in indexes]
    if any(len(row) != size for row in rows):
        return None
    if not all(map(_is_a_house, zip(*rows, strict=True))):
        return None
    if {rows[y][x] for y in (0, -1) for x in (0, -1)} == {"P"}:
        return None  # the blank corners of a grid with its clues
    return Found([Piece(start, ANSWER, "".join(rows))], indexes[-1] + 1)


def _row(line: str) -> str:
    """The marks of a line that holds each height once, any parks as P, and nothing else."""
    found = filter(None, fields.split(line)) if len(line) <= _LONGEST_ROW else ()
    marks = "".join("P" if field in _PARKS else field for field in found)
    return marks if _is_a_house(marks) else ""


def _is_a_house(marks: Sequence[str]) -> bool:
    heights = "".join(sorted(marks)).rstrip("P")
    return heights == "123456789"[: max(2, len(heights))] and marks.count("P") <= MOST_PARKS


class Unanswered:
    """The puzzles of a file so far. An answer follows its puzzle, or all follow in order."""

    def __init__(self) -> None:
        self._puzzles: deque[Puzzle] = deque()

    def add(self, puzzle: Puzzle) -> None:
        self._puzzles.append(puzzle)

    def answer_with(self, grid: Sequence[int]) -> bool:
        """Cross off the puzzle that this grid solves, and tell whether there was one."""
        for end in (-1, 0) if self._puzzles and all(grid) else ():
            puzzle = self._puzzles[end]
            fits = len(grid) == puzzle.size**2 and max(grid) <= puzzle.rules.tallest
            if fits and is_solved(puzzle, values.to_symbols(puzzle.rules, grid)):
                del self._puzzles[end]
                return True
        return False


def refusal() -> FormatError:
    return FormatError(_("This looks like an answer grid, but it does not solve the puzzle above."))
