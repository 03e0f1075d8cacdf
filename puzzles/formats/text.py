"""`text`: the puzzle as it looks, typed or saved from a spreadsheet."""

from itertools import groupby

from puzzles.engine.i18n import gettext as _
from puzzles.engine.ruleset import SIZES, check_shape
from puzzles.formats import fields, headings, regions, ring, values
from puzzles.formats.draft import Draft
from puzzles.formats.entry import Entry, FormatError
from puzzles.formats.limits import check_count
from puzzles.formats.pieces import Found, Piece, TextLines

Row = list[str]

_SMALLEST, _LARGEST = min(SIZES) + 2, max(SIZES) + 2  # rows in a grid with its clues


def find(lines: TextLines, start: int) -> Found | None:
    """The grids in a run of rows. Rows that do not divide into whole grids stay together."""
    if len(fields.row(lines[start]) or []) < 4:
        return None
    indexes, rows, end = _paragraph(lines, start)
    if not rows:
        return None
    if not any(map(any, rows)):
        return Found([], end)
    # Blank lines may stand inside a grid, if what they part makes exactly one.
    more_indexes, more_rows, after = indexes, rows, end
    while len(more_rows) < min(_width(more_rows), _LARGEST) or len(more_rows) == 1:
        following = next((i for i in range(after, len(lines)) if lines[i].strip()), len(lines))
        next_indexes, next_rows, after = _paragraph(lines, following, most=_LARGEST + 1)
        if not next_rows:
            break
        more_indexes, more_rows = more_indexes + next_indexes, more_rows + next_rows
        if len(more_rows) == _width(more_rows):
            indexes, rows, end = more_indexes, more_rows, after
    pieces = [
        Piece(indexes[first], "text", "\n".join(lines[index] for index in indexes[first:last]))
        for first, last in _spans(rows)
    ]
    return Found(pieces, end)


def _paragraph(
    lines: TextLines, start: int, most: int | None = None
) -> tuple[list[int], list[Row], int]:
    indexes: list[int] = []
    rows: list[Row] = []
    for index in range(start, len(lines)):
        if fields.is_rule(lines[index]):
            continue
        row = fields.row(lines[index]) or _slip_inside(rows, lines[index])
        check_count(len(rows) // (2 * _LARGEST))
        if row is None or (len(row) < 4 and not any(row)) or len(rows) == most:
            return indexes, rows, index
        indexes.append(index)
        rows.append(row)
    return indexes, rows, len(lines)


def _slip_inside(rows: list[Row], line: str) -> Row | None:
    """A spreadsheet's row with a word in it. Inside an unfinished grid, that is no title."""
    if not any(map(any, rows)) or len(rows) > 2 * _LARGEST or "" not in (row := fields.split(line)):
        return None
    grid = _cropped(rows)
    is_unfinished = len(grid) < (_SMALLEST - 1 if row[0] else len(row)) and not _is_framed(grid)
    return row if is_unfinished and len(row) == len(rows[-1]) else None


def _width(rows: list[Row]) -> int:
    return max(map(len, filter(any, rows)), default=0)


def _spans(rows: list[Row]) -> list[tuple[int, int]]:
    """Where each of the grids that follow each other begins and ends."""
    used = [y for y, row in enumerate(rows) if any(row)]
    if used[-1] - used[0] < _LARGEST:
        return [(0, len(rows))]
    is_parted = len(used) <= used[-1] - used[0]  # by a spreadsheet's empty rows
    spans, start = [], used[0]
    while start <= used[-1]:
        if not any(rows[start]):
            start += 1
            continue
        height = _height(rows[start : start + _LARGEST + 1], is_parted)
        if not height:
            # Some grid has lost or gained a row. Rather than guess which, cut only at empty rows.
            runs = [
                list(run)
                for filled, run in groupby(range(len(rows)), lambda y: any(rows[y]))
                if filled
            ]
            return [(run[0], run[-1] + 1) for run in runs]
        spans.append((start, start := start + height))
    return spans


def _height(rows: list[Row], is_parted: bool) -> int | None:
    """How many of these rows make the first grid."""
    width = _width(rows[:3])
    if not is_parted:
        return width if _SMALLEST <= width <= len(rows) else None
    for height in range(_SMALLEST, min(len(rows), _LARGEST) + 1):
        is_last = any(rows[height - 1]) and (height == len(rows) or not any(rows[height]))
        # A spreadsheet makes all rows as wide as its widest grid.
        if is_last and (height == width or _is_framed(_cropped(rows[:height]))):
            return height
    return None


def _cropped(rows: list[Row]) -> list[Row]:
    """The rows without the empty fields around them."""
    used = [y for y, row in enumerate(rows) if any(row)]
    columns = [x for row in rows for x, field in enumerate(row) if field]
    left, right = min(columns), max(columns) + 1
    return [_padded(row, right)[left:right] for row in rows[used[0] : used[-1] + 1]]


def _padded(row: Row, width: int) -> Row:
    return row + [""] * (width - len(row))


def _is_framed(rows: list[Row]) -> bool:
    corners = (rows[0][0], rows[0][-1], rows[-1][0], rows[-1][-1])
    is_square = len(rows) == len(rows[0]) >= _SMALLEST
    return is_square and all(corner in fields.BLANKS or corner == "0" for corner in corners)


def read(text: str) -> Draft:
    rows = [fields.split(line) for line in text.split("\n")]
    if not any(map(any, rows)):
        raise FormatError(_("The grid is empty."))
    for row in rows:  # a slip is named before it can pass for a wrong shape
        for field in row:
            fields.value(field)
    is_delimited = any("" in row for row in rows)
    rows = _from_sheet(rows, "\t" in text) if is_delimited else _with_corners(rows)
    width = _width(rows)
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            message = _(
                "Row {row} of the grid has {found} fields, and the widest has {wanted}. "
                "Write a full stop for each blank."
            )
            raise FormatError(message.format(row=number, found=len(row), wanted=width))
    if len(rows) != width or width < 3:
        message = _(
            "The grid is not square: with its clues it has {rows} rows of {columns} fields. "
            "A side without clues needs a full stop for each."
        )
        raise FormatError(message.format(rows=len(rows), columns=width))
    check_shape(width - 2)
    return ring.to_draft([[fields.value(field) for field in row] for row in rows])


def _with_corners(rows: list[Row]) -> list[Row]:
    ends, size = (0, len(rows) - 1), _width(rows) - 2
    return [["", *row, ""] if y in ends and len(row) == size else row for y, row in enumerate(rows)]


def _from_sheet(rows: list[Row], has_tabs: bool) -> list[Row]:
    """Where blanks are empty fields, a margin looks like a side without clues."""
    width, cropped = _width(rows), _cropped(rows)
    unclear = FormatError(
        _(
            "Empty fields leave it unclear where this grid begins and ends. "
            "Write a full stop in each of its four corners."
        )
    )
    if _is_framed(cropped) and len(cropped) < width and all(len(row) >= width for row in rows):
        has_margin = len(rows) >= width or not any(row[0] for row in rows)
        if has_margin and not (cropped[0][0] and cropped[-1][-1]):
            raise unclear
        return cropped
    above = next(y for y, row in enumerate(rows) if any(row))
    starts = [
        y
        for y in range(above + 1)
        if above + len(cropped) <= y + width <= len(rows)  # holds all that is written
    ]
    if len(starts) > 1:
        raise unclear
    if not starts:
        return cropped if _is_framed(cropped) and len(cropped) > width else rows
    if width < _SMALLEST:
        return cropped
    top, *inner, bottom = (row[:width] for row in rows[starts[0] : starts[0] + width])
    has_bare_side = not (
        any(row[0] for row in inner) and any(any(row[width - 1 :]) for row in inner)
    )
    if has_bare_side and not (any(top) and any(bottom)):
        raise unclear
    if len(top) == len(bottom) == width - 2:
        # The corners were left out, unless an editor trimmed the ends of the lines.
        is_untrimmed = not has_tabs and any(len(row) == width and not row[-1] for row in inner)
        if not (is_untrimmed or (top[0] and bottom[0])):
            raise unclear
        top, bottom = ["", *top], ["", *bottom]
    elif any(len(row) < width and row[0] not in fields.BLANKS for row in (top, bottom)):
        raise unclear
    return [_padded(row, width) for row in (top, *inner, bottom)]


def write(entry: Entry) -> str:
    labels = {"Title": entry.title, "Author": entry.author, "Source": entry.source}
    header = [
        f"{key}: {' '.join(values.tidy(text).split())}" for key, text in labels.items() if text
    ]
    puzzle = entry.puzzle
    below = regions.write(puzzle.regions, puzzle.size) if puzzle.regions else []
    return "\n".join([*header, *headings.of_rules(entry), *ring.of_puzzle(puzzle), *below])
