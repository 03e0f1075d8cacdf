"""`clockwise` and `sides`: bare lists of 4n clues. They look alike, so the reader must be told."""

import re
import unicodedata
from itertools import islice

from puzzles.engine.i18n import gettext as _
from puzzles.engine.ruleset import SIZES
from puzzles.formats import fields, values
from puzzles.formats.draft import Draft
from puzzles.formats.entry import Entry, FormatError
from puzzles.formats.pieces import Found, Piece, TextLines, filled

UNORDERED = "list"  # in place of a format's name, until the order is known

_OPENING = re.compile(r"""[\[{(]\s*+(?:["']?[0-9]++["']?\s*+(?:[,;\s]|$)|$)""")
_NUMBERS = re.compile(r"""[\s0-9,;"'\[\]{}()]*+""")
_GROUP = re.compile(r"""[^\[\]{}()"'“”‘’]+""")
_FIELD = re.compile(r"[^\s,;|]+")
_DIGITS = re.compile(r"[0-9]+")
_FEWEST = 12  # numbers that make a line a list; a grid's row has at most 11
_LONGEST = 4000


def find(lines: TextLines, start: int) -> Found | None:
    line = lines[start]
    if not _OPENING.search(line[:_LONGEST]) and len(_DIGITS.findall(line[:_LONGEST])) < _FEWEST:
        return _four_rows(lines, start)
    # What comes before may be code: `int clues[16] = {` or `./rush-01 "`.
    text = unicodedata.normalize("NFKC", line[:_LONGEST]).rpartition("=")[2].strip()
    if re.match(r"[^\W\d]|[.$>]", text) and (opening := re.search(r"""["'“\[{(]""", text)):
        text = text[opening.start() :]
    end = start + 1
    for index in islice(filled(lines, end), 100):
        if not _is_open(text) or not _NUMBERS.fullmatch(lines[index]):
            break
        if len(_DIGITS.findall(lines[index])) >= _FEWEST and _OPENING.search(lines[index]):
            break  # a whole list, so what is open is a list of lists
        text, end = f"{text} {lines[index]}", index + 1
    count = len(_DIGITS.findall(text))
    if not count and _NUMBERS.fullmatch(text):
        return Found([], end)
    if (
        count < (4 if _NUMBERS.fullmatch(text) else _FEWEST)
        or len(re.findall(r"[^\W\d]", text)) > count
    ):
        return None
    return Found([Piece(start, UNORDERED, text if len(line) <= _LONGEST else line)], end)


def _is_open(text: str) -> bool:
    return sum(map(text.count, "[{(")) > sum(map(text.count, "]})"))


def _four_rows(lines: TextLines, start: int) -> Found | None:
    """A side on each line, with no brackets."""
    rows: list[list[str]] = []
    end = start
    for index in islice(filled(lines, start), 5):
        row = fields.row(lines[index]) or []
        if len(row) < min(SIZES) or not all(field.isdigit() for field in row):
            if row and (index == end or len(rows) < 4):
                return None
            break
        if len(rows) == 4 and index > end and end == start + 4:
            break
        rows.append(row)
        end = index + 1
    if len(rows) != 4 or len({len(row) for row in rows}) != 1:
        return None
    return Found([Piece(start, UNORDERED, " ".join(field for row in rows for field in row))], end)


def _groups(text: str) -> list[list[int]]:
    """The numbers in each pair of quotes or brackets. Short groups are parts of one list."""
    if re.search(r"[0-9]\s*+([,;])\s*+\1[\s,;]*+[0-9]|^[,;]", text):
        raise FormatError(_("The list has an empty field. Write 0 where there is no clue."))
    parts = (_FIELD.findall(group) for group in _GROUP.findall(text))
    groups = [[fields.value(field) for field in part] for part in parts if part]
    if all(len(group) < _FEWEST for group in groups):
        return [[number for group in groups for number in group]]
    return groups


def refusal(text: str) -> FormatError:
    """Why a list cannot be read without its order. Solving cannot tell: both may be unique."""
    values.size_of(len(_groups(text)[0]))
    return FormatError(
        _(
            "A bare list of clues does not show its order. Choose the format “clockwise” (around "
            "the grid from the top left) or “sides” (top, bottom, left, right)."
        )
    )


def _several() -> FormatError:
    return FormatError(_("There are too many lists here. Give each puzzle a line of its own."))


def read_clockwise(text: str) -> Draft:
    clues, *others = _groups(text)
    if others:
        raise _several()
    n = values.size_of(len(clues))
    top, right, bottom, left = (clues[start : start + n] for start in range(0, 4 * n, n))
    return Draft(n, top + bottom[::-1] + left[::-1] + right)


def read_sides(text: str) -> Draft:
    clues, *others = _groups(text)
    if len(others) > 1 or (others and not re.search(r"""["'”’]""", text)):
        raise _several()
    return Draft(values.size_of(len(clues)), clues, others[0] if others else None)


def write_clockwise(entry: Entry) -> str:
    side = entry.puzzle.side
    if any(entry.puzzle.givens):
        raise FormatError(_("The clockwise format cannot hold givens."))
    clues = side("top") + side("right") + side("bottom")[::-1] + side("left")[::-1]
    return str(list(clues))


def write_sides(entry: Entry) -> str:
    puzzle = entry.puzzle
    groups = [puzzle.clues, puzzle.givens] if any(puzzle.givens) else [puzzle.clues]
    return " ".join('"' + " ".join(map(str, group)) + '"' for group in groups)
