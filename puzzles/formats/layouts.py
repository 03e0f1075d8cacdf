"""Other ways to lay out the grid of `text`. Each finder rewrites its layout as the plain one."""

import re
from collections.abc import Iterable
from itertools import count, islice, product, takewhile

from puzzles.engine.i18n import gettext as _
from puzzles.engine.ruleset import SIZES
from puzzles.formats import fields
from puzzles.formats.entry import FormatError
from puzzles.formats.pieces import Found, Piece, TextLines, filled

UNCLEAR = "unclear columns"  # in place of a format's name

_UNSPACED = re.compile(r"[0-9*?._Pp-]{5,11}")
_TABLE_RULE = re.compile(r"\s*+\|(?:\s*+:?-++:?\s*+\|){3,}+\s*+")
_SPACED = re.compile(r"\s*+(?:[1-9](?:\s++|$))*+")


def _grid(start: int, rows: Iterable[Iterable[str]], end: int) -> Found:
    text = "\n".join(";".join(field or "." for field in row) for row in rows)
    return Found([Piece(start, "text", text)], end)


def find_unspaced(lines: TextLines, start: int) -> Found | None:
    """A square of characters with nothing between them."""
    if not (first := _UNSPACED.fullmatch(lines[start].strip())):
        return None
    width = len(first[0])
    indexes = list(islice(filled(lines, start), width))
    rows = [lines[index].strip() for index in indexes]
    if [len(row) for row in rows if _UNSPACED.fullmatch(row)] != [width] * width:
        return None
    return _grid(start, (re.sub(r"[*?]", ".", row) for row in rows), indexes[-1] + 1)


def find_smallest(lines: TextLines, start: int) -> Found | None:
    """A 3×3 without its corners, whose first row is too short to pass for one elsewhere."""
    if len(fields.row(lines[start].strip()) or []) != 3:
        return None
    indexes = list(islice((i for i in filled(lines, start) if not fields.is_rule(lines[i])), 5))
    rows = [fields.row(lines[index].strip()) or [] for index in indexes]
    if [len(row) for row in rows] != [3, 5, 5, 5, 3] or not all(map(all, rows)):
        return None
    return _grid(start, rows, indexes[-1] + 1)


def find_markdown(lines: TextLines, start: int) -> Found | None:
    """A table whose header is either the top clues or an extra row without numbers."""
    if not lines[start].lstrip().startswith("|"):
        return None
    table = takewhile(lambda index: lines[index].lstrip().startswith("|"), filled(lines, start))
    indexes = list(islice(table, 2))
    if len(indexes) < 2 or not _TABLE_RULE.fullmatch(lines[indexes[1]]):
        return None
    width = lines[indexes[1]].count("|") - 1
    for index in islice(table, min(width, 100)):
        if index > indexes[-1] + indexes[1] - start:  # a blank line ends the table
            break
        indexes.append(index)
    header, _rule, *body = (
        [cell.strip().strip("*`") for cell in lines[index].strip()[1:].removesuffix("|").split("|")]
        for index in indexes
    )
    if not body or not all(fields.row(" ".join(cell or "." for cell in row)) for row in body):
        return None
    has_extra_row = len(body) == width and not any(map(str.isdigit, header))
    return _grid(start, body if has_extra_row else [header, *body], indexes[-1] + 1)


def find_copied(lines: TextLines, start: int) -> Found | None:
    """What Towers' Copy gives: fixed columns, with a space for every blank.

    Rows without numbers are blank lines, and editors trim their spaces. So every size and first
    line is tried, and exactly one must fit.
    """
    line = lines[start]
    if len(line) > 100 or not _SPACED.fullmatch(line) or re.match(r"\S \S", line):
        return None
    block = list(takewhile(_SPACED.fullmatch, lines[start : start + max(SIZES) + 4]))
    fits = {}
    for size, above in product(SIZES, range(max(SIZES))):
        own = block[: max(0, size + 4 - above)]
        is_cut_short = len(own) < len(block) and block[len(own)].strip()
        follows_numbers = any(
            each.strip() and _SPACED.fullmatch(each)
            for each in lines[max(0, start - above) : start]
        )
        if not (is_cut_short or follows_numbers) and (
            rows := _in_columns([""] * above + own, size)
        ):
            is_untrimmed = all(len(row) == 2 * size + 5 for row in own[max(0, 2 - above) : -2])
            has_all_sides = any(rows[0]) and any(rows[-1])
            left_over = sum(bool(row.strip()) for row in block[len(own) :][:2])
            rank = (has_all_sides and is_untrimmed, has_all_sides, -left_over, is_untrimmed)
            fits[size, above] = rank, rows, start + len(own)
    if not fits:
        return None
    best = max(rank for rank, _rows, _end in fits.values())
    (_rank, rows, end), *others = (fit for fit in fits.values() if fit[0] == best)
    if others:
        return Found([Piece(start, UNCLEAR, line)], max(fit[2] for fit in others))
    return _grid(start, rows, end)


def _in_columns(block: list[str], size: int) -> list[list[str]] | None:
    """The rows of the grid, if every number stands where a copy of this size would have one."""
    written = [line for line in block if line.strip()]
    if len(written) < 3:
        return None
    top, gap, *inner, second_gap, bottom = block + [""] * (size + 4 - len(block))
    if gap.strip() or second_gap.strip():
        return None
    for margin in (0, min(len(line) - len(line.lstrip()) for line in written)):
        columns = [margin, *islice(count(margin + 3, 2), size), margin + 2 * size + 4]
        rows = [[line[x : x + 1].strip() for x in columns] for line in (top, *inner, bottom)]
        has_corners = any(row[0] or row[-1] for row in (rows[0], rows[-1]))
        if not has_corners and "".join(map("".join, rows)) == "".join("".join(written).split()):
            return rows
    return None


def refusal() -> FormatError:
    return FormatError(
        _(
            "Spaces leave it unclear where this grid begins and ends. "
            "Write a full stop for each blank, or paste the game ID."
        )
    )
