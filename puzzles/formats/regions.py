"""The map of a puzzle's regions, which stands below or above its grid: a label for each cell."""

import re
from itertools import islice
from string import ascii_uppercase

from puzzles.engine.geometry import Regions
from puzzles.engine.i18n import gettext as _
from puzzles.engine.ruleset import SIZES, numbered_in_order
from puzzles.formats import fields
from puzzles.formats.entry import FormatError
from puzzles.formats.pieces import Found, TextLines, filled, is_blank, one

# In place of a format's name. A map of the second kind is set against the grid below it.
MAPS = MAP, MAP_ABOVE = "regions", "regions above"

_LABEL = re.compile(r'[\s"]*+regions[\s:",;]*+', re.I)
_LONGEST_ROW = 100


def _row(line: str) -> str:
    """The labels of a line that holds nothing else, with or without separators."""
    found = list(filter(None, fields.split(line))) if len(line) <= _LONGEST_ROW else []
    labels = "".join(found)
    return labels if labels.isalnum() and len(found) in (1, len(labels)) else ""


def find(lines: TextLines, start: int) -> Found | None:
    """The rows under a line “Regions:”. A square of letters is known without that line."""
    has_label = bool(_LABEL.fullmatch(lines[start]))
    if not has_label and not lines[start].lstrip(' \t"\xa0')[:1].isalpha():
        return None
    first = next(filled(lines, start + has_label), start)
    size = len(_row(lines[first]))
    if size not in SIZES:
        return None
    indexes = []
    for index in islice(filled(lines, first), size):
        if len(_row(lines[index])) not in range(size - 1, size + 2):
            break
        indexes.append(index)
    labels = "".join(_row(lines[index]) for index in indexes)
    is_square = len(indexes) == size and labels.isalpha() and len(set(labels)) <= size + 1
    if len(indexes) < 2 or not (has_label or is_square):
        return None
    end = indexes[-1] + 1
    below = lines[end] if end < len(lines) else ""
    is_above = start and is_blank(lines[start - 1]) and any(fields.row(below) or ())
    return one(MAP_ABOVE if is_above else MAP, lines, start, end)


def read(text: str, size: int) -> Regions:
    rows = [_row(line) for line in text.split("\n") if not _LABEL.fullmatch(line)]
    if [len(row) for row in rows if row] != [size] * size:
        message = _("The map of regions needs {n} rows of {n} labels.")
        raise FormatError(message.format(n=size))
    return of_labels("".join(rows))


def of_labels(labels: str) -> Regions:
    return numbered_in_order(tuple(map(ord, labels)))


def refusal() -> FormatError:
    return FormatError(_("This map of regions belongs to no puzzle."))


def write(regions: Regions, size: int) -> list[str]:
    letters = [ascii_uppercase[region] for region in regions]
    return ["Regions:", *(" ".join(letters[at : at + size]) for at in range(0, size**2, size))]
