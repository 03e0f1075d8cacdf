"""Checks that the formats share: numbers, names, shapes and rules that we do not play."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle, rows_of
from puzzles.engine.ruleset import BOXES, Ruleset, check_shape, ruleset
from puzzles.formats.entry import FormatError
from puzzles.formats.limits import MAX_NAME

PARK = -1

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SURROGATES = re.compile(r"[\ud800-\udfff]")


def tidy(text: str) -> str:
    """Text that any database and terminal can take. Line ends stay."""
    return _SURROGATES.sub("\ufffd", _CONTROLS.sub(" ", text.replace("\r\n", "\n"))).strip()


def name(text: str, limit: int = MAX_NAME) -> str:
    """A title or credit, on one line."""
    return within(re.sub(r"[\t\n]+", " ", tidy(text)), limit)


def within(text: str, limit: int) -> str:
    if len(text) > limit:
        message = _("The text {text} is longer than {limit:,} characters.")
        raise FormatError(message.format(text=quoted(text), limit=limit))
    return text


def quoted(text: str) -> str:
    """A short excerpt of the input, for a message."""
    excerpt = " ".join(tidy(text[:200]).split())
    return f"“{excerpt[:40]}…”" if len(excerpt) > 40 else f"“{excerpt}”"


def number(text: str) -> int:
    if not re.fullmatch(r"[0-9]+", text):
        raise FormatError(_("A number is wanted in place of {text}.").format(text=quoted(text)))
    if len(text) > 6:
        raise FormatError(_("The number {text} is too large.").format(text=quoted(text)))
    return int(text)


def square(rows: int, columns: int) -> int:
    """The size of a grid of this shape, if we play it."""
    if rows != columns:
        message = _("The grid is not square: it has {rows} rows and {columns} columns.")
        raise FormatError(message.format(rows=rows, columns=columns))
    check_shape(rows)
    return rows


def size_of(slots: int) -> int:
    """The size of a grid with this many clue slots, if we play it."""
    size, rest = divmod(slots, 4)
    if rest:
        message = _("A list of clues has four for each row, such as 16 or 20, not {found}.")
        raise FormatError(message.format(found=slots))
    check_shape(size)
    return size


def boxes(size: int) -> tuple[int, int]:
    if size not in BOXES:
        message = _("Boxes at {n}×{n} are not played here: Skyscraper Sudoku is 6×6 or 9×9.")
        raise FormatError(message.format(n=size))
    return BOXES[size]


def other_rules(names: Iterable[str]) -> FormatError:
    listed = ", ".join(quoted(name) for name in list(dict.fromkeys(names))[:8])
    message = _("This puzzle has rules that are not played here: {rules}.")
    return FormatError(message.format(rules=listed))


def other_heights(tallest: int, size: int) -> list[str]:
    """The rule that a file implies by giving a tallest height other than its size."""
    if tallest < size:
        return [_("parks (empty plots)")]
    return [_("heights up to {n}").format(n=tallest)] if tallest > size else []


def check_slots(found: int, size: int) -> None:
    if found != 4 * size:
        message = _("A {n}×{n} puzzle has {wanted} clue slots, not {found}.")
        raise FormatError(message.format(n=size, wanted=4 * size, found=found))


def assemble(
    size: int,
    clues: Sequence[int],
    givens: Sequence[int] | None = None,
    **parts: Any,
) -> Puzzle:
    """A puzzle from numbers as files have them, with `PARK` for a park."""
    rules = ruleset(size, **parts)
    cells = [0] * size**2 if givens is None else givens
    for cell, given in enumerate(cells):
        if given > rules.tallest:
            message = _("Heights run from 1 to {n}, but {cell} holds {value}.")
        elif given == PARK and not rules.parks:
            message = _("There is a park at {cell}, but the puzzle’s rules have no parks.")
        else:
            continue
        place = rules.geometry.cell_name(cell)
        raise FormatError(message.format(n=rules.tallest, cell=place, value=given))
    return Puzzle.of(rules, clues, [rules.park if given == PARK else given for given in cells])


def to_rows(rules: Ruleset, grid: Sequence[int]) -> list[list[int]]:
    """Givens or a solution as files have them: in rows, with `PARK` for a park."""
    return rows_of([PARK if symbol > rules.tallest else symbol for symbol in grid], rules.size)


def run_lengths(values: Sequence[int], letters: str, between: str = "") -> str:
    """Numbers as digits, and each run of blanks as the letters that add up to its length."""
    parts = []
    for filled, run in groupby(values, key=bool):
        if filled:
            parts.append(between.join(map(str, run)))
        else:
            whole, rest = divmod(len(list(run)), len(letters))
            parts.append(letters[-1] * whole + (letters[rest - 1] if rest else ""))
    return "".join(parts)
