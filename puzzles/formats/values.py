"""Checks that the formats share: numbers, names, shapes and rules that we do not play."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import rows_of
from puzzles.engine.ruleset import BOXES, Ruleset, check_shape
from puzzles.formats.entry import FormatError
from puzzles.formats.limits import MAX_NAME

PARK = -1  # in files, and in all that readers pass on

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


def parks(tallest: int, size: int) -> int:
    """How many a file implies by giving the tallest height."""
    if tallest > size:
        raise other_rules([_("heights up to {n}").format(n=tallest)])
    return size - tallest


def has_diagonals(names: Collection[str], both: Collection[str]) -> bool:
    """For formats that name each diagonal by itself."""
    if names and set(names) != set(both):
        message = _("Only both diagonals together are played here, and this puzzle has {names}.")
        raise FormatError(message.format(names=quoted(", ".join(names))))
    return bool(names)


def check_slots(found: int, size: int) -> None:
    if found != 4 * size:
        message = _("A {n}×{n} puzzle has {wanted} clue slots, not {found}.")
        raise FormatError(message.format(n=size, wanted=4 * size, found=found))


def to_symbols(rules: Ruleset, cells: Sequence[int]) -> tuple[int, ...]:
    return tuple(rules.park if cell == PARK else cell for cell in cells)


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
