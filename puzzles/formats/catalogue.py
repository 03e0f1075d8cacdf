"""Every format by name, and writing in any of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle
from puzzles.formats import (
    fpuzzles,
    iss,
    janko,
    lists,
    native,
    puzzlekit,
    puzzlink,
    pzprv3,
    text,
    towers,
    values,
)
from puzzles.formats.entry import Entry, FormatError


@dataclass(frozen=True, slots=True)
class Format:
    read: Callable[[str], Entry]
    write: Callable[[Entry], str]
    has_boxes: bool = False
    between: str = "\n"  # what parts puzzles in a file


_FORMATS = {
    "json": Format(native.read, native.write, has_boxes=True, between=",\n"),
    "text": Format(text.read, text.write, has_boxes=True, between="\n\n"),
    "towers": Format(towers.read, towers.write),
    "puzzlink": Format(puzzlink.read, puzzlink.write),
    "pzprv3": Format(pzprv3.read, pzprv3.write, between="\n\n"),
    "iss": Format(iss.read, iss.write, has_boxes=True),
    "fpuzzles": Format(fpuzzles.read, fpuzzles.write, has_boxes=True),
    "puzzlekit": Format(puzzlekit.read, puzzlekit.write, has_boxes=True, between="\n\n"),
    "janko": Format(janko.read, janko.write, between="\n\n"),
    "clockwise": Format(lists.read_clockwise, lists.write_clockwise),
    "sides": Format(lists.read_sides, lists.write_sides),
}
FORMATS = tuple(_FORMATS)


def named(name: str) -> Format:
    if name not in _FORMATS:
        message = _("There is no format {name}. The formats are {names}.")
        raise FormatError(message.format(name=values.quoted(name), names=", ".join(FORMATS)))
    return _FORMATS[name]


def write(entry: Entry | Puzzle, format: str) -> str:  # noqa: A002
    """One puzzle, with no final line end. Raises `FormatError` if the format cannot hold it."""
    if isinstance(entry, Puzzle):
        entry = Entry(entry)
    if entry.puzzle.box and not named(format).has_boxes:
        message = _("The {format} format has no boxes, so it cannot hold Skyscraper Sudoku.")
        raise FormatError(message.format(format=format))
    return named(format).write(entry)


def write_all(entries: Iterable[Entry | Puzzle], format: str) -> str:  # noqa: A002
    """A file of puzzles. Raises `FormatError` if the format cannot hold one of them."""
    between = named(format).between
    parts = []
    for number, entry in enumerate(entries, 1):
        try:
            parts.append(write(entry, format))
        except FormatError as error:
            message = _("Puzzle {number}: {cause}")
            raise FormatError(message.format(number=number, cause=error)) from error
    body = between.join(parts) + "\n" if parts else ""
    return f"[\n{body}]\n" if format == "json" else body
