"""`iss`: the constraint string of Interactive Sudoku Solver, bare or in a link."""

import re
from urllib.parse import unquote_plus

from puzzles.engine.geometry import Regions, geometry
from puzzles.engine.i18n import gettext as _
from puzzles.formats import regions, values
from puzzles.formats.draft import Draft
from puzzles.formats.entry import Entry, FormatError
from puzzles.formats.pieces import Found, TextLines, filled, one
from puzzles.formats.rules import SIZES_WITH_BOXES

_LINK = re.compile(r"[?&]q=((?:\.|%2[Ee])[^&#]*)")
_BEGINNING = re.compile(r'[\s"]*+\.++\s*+(?:~\s*+[Rr]|[A-Z]\w*+\s*+(?:[~.]|[",;\s]*+$))')
_CONTINUATION = re.compile(r'[\s"]*+(?:\.++\s*+[A-Za-z]|\.\s*+$|\S*~)')
_ITEMS = ("", "Shape", "NoBoxes", "Diagonal", "Jigsaw", "Skyscraper")  # givens have no name
_DIAGONALS = ("Diagonal~1", "Diagonal~-1")


def recognises(word: str) -> bool:
    return bool(_LINK.search(word))


def find(lines: TextLines, start: int) -> Found | None:
    """Line ends mean nothing here, so only a second `.Shape` or other text ends a puzzle."""
    if not _BEGINNING.match(lines[start]):
        return None
    end, has_shape = start + 1, ".Shape" in lines[start]
    for index in filled(lines, end):
        line = lines[index]
        if "?" in line or not _CONTINUATION.match(line) or (has_shape and ".Shape" in line):
            break
        end, has_shape = index + 1, has_shape or ".Shape" in line
    return one("iss", lines, start, end)


def read(text: str) -> Entry:
    if link := _LINK.search(text):
        text = unquote_plus(link[1])
    # A spreadsheet puts quotes around a line, and separators after it.
    text = "".join(line.strip(' \t",;') for line in text.split("\n"))
    items = [item.split("~") for item in "".join(text.split()).split(".") if item]
    if others := [item[0] for item in items if item[0] not in _ITEMS]:
        raise values.other_rules(others)
    size = _size([fields for name, *fields in items if name == "Shape"])
    boxless = [fields for name, *fields in items if name == "NoBoxes"]
    if any(field for fields in boxless for field in fields):
        raise values.other_rules("~".join(["NoBoxes", *fields]) for fields in boxless)
    box = values.boxes(size) if size in SIZES_WITH_BOXES and not boxless else None
    clues, givens = [0] * 4 * size, [0] * size**2
    for name, *fields in items:
        if name == "Skyscraper":
            _add_clues(clues, fields, size)
        elif not name:
            for field in filter(None, fields):
                _add_given(givens, field, size)
    diagonals = ["~".join(item).rstrip("~") for item in items if item[0] == "Diagonal"]
    parts = {
        "box": box,
        "diagonals": values.has_diagonals(diagonals, _DIAGONALS),
        "regions": _regions([fields for name, *fields in items if name == "Jigsaw"]),
    }
    return Draft(size, clues, givens, parts).entry()


def _regions(jigsaws: list[list[str]]) -> Regions | None:
    """The layout is the last field. Older strings have the grid's shape before it."""
    if not jigsaws:
        return None
    if len(jigsaws) > 1 or len(jigsaws[0]) not in (1, 2):
        raise FormatError(_("A puzzle needs one Jigsaw, with one layout."))
    return regions.of_labels(jigsaws[0][-1])


def _size(shapes: list[list[str]]) -> int:
    if not shapes:
        return 9
    if any(shape != shapes[0] for shape in shapes):
        raise FormatError(_("There is more than one Shape. Give each puzzle a line of its own."))
    shape, *further = shapes[0] or [""]
    if any(further):
        message = _("The Shape asks for the digits {digits}, and only 1 to n are played here.")
        raise FormatError(message.format(digits=values.quoted("~".join(further))))
    rows, _x, columns = shape.partition("x")
    return values.square(values.number(rows), values.number(columns))


def _add_clues(clues: list[int], fields: list[str], size: int) -> None:
    line = re.fullmatch(r"([RC])([1-9])", fields[0].upper()) if fields else None
    if not line or int(line[2]) > size or any(fields[3:]):
        message = _("{text} is not a row or column of this grid with up to two clues.")
        raise FormatError(message.format(text=values.quoted("~".join(["Skyscraper", *fields]))))
    near = (0 if line[1] == "C" else 2 * size) + int(line[2]) - 1
    for slot, field in zip((near, near + size), fields[1:], strict=False):
        if field and not _put(clues, slot, field):
            raise _two_values(geometry(size).clue_name(slot))


def _add_given(givens: list[int], field: str, size: int) -> None:
    place, *heights = field.upper().split("_")
    cells = re.findall(r"R([1-9])C([1-9])", place)
    if not cells or len(place) != 4 * len(cells) or int(max(map(max, cells))) > size or not heights:
        message = _("{text} is not a cell of this grid with its height.")
        raise FormatError(message.format(text=values.quoted(field)))
    if len(heights) > 1:
        message = _("Several candidates for one cell, as in {text}, are not played here.")
        raise FormatError(message.format(text=values.quoted(field)))
    for row, column in cells:
        cell = (int(row) - 1) * size + int(column) - 1
        if not _put(givens, cell, heights[0]):
            raise _two_values(geometry(size).cell_name(cell))


def _put(numbers: list[int], index: int, text: str) -> bool:
    """Set a number, and tell whether that agrees with what was there."""
    before, numbers[index] = numbers[index], values.number(text)
    if not numbers[index]:
        raise FormatError(_("The number 0 is not played here: a blank is left out."))
    return before in (0, numbers[index])


def _two_values(place: str) -> FormatError:
    message = _(
        "There are two values for {place}. If these are separate puzzles, begin each with a "
        "title or with its Shape."
    )
    return FormatError(message.format(place=place))


def write(entry: Entry) -> str:
    puzzle, size = entry.puzzle, entry.puzzle.size
    items = [f"Shape~{size}x{size}"]
    if not puzzle.box and size in SIZES_WITH_BOXES:
        items.append("NoBoxes")
    if puzzle.regions:
        items.append("Jigsaw~" + "".join(map(str, puzzle.regions)))
    if puzzle.diagonals:
        items += _DIAGONALS
    if any(puzzle.givens):
        givens = [(*divmod(cell, size), given) for cell, given in enumerate(puzzle.givens) if given]
        items.append("".join(f"~R{row + 1}C{column + 1}_{given}" for row, column, given in givens))
    for letter, ends in (
        ("C", zip(puzzle.side("top"), puzzle.side("bottom"), strict=True)),
        ("R", zip(puzzle.side("left"), puzzle.side("right"), strict=True)),
    ):
        for line, (near, far) in enumerate(ends, 1):
            if near or far:
                items.append(f"Skyscraper~{letter}{line}~{near or ''}~{far or ''}")
    return "." + ".".join(items)
