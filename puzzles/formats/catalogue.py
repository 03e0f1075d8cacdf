"""Every format by name, and writing in any of them."""

from collections.abc import Callable, Collection, Iterable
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
from puzzles.formats.draft import Draft
from puzzles.formats.entry import Entry, FormatError


@dataclass(frozen=True, slots=True)
class Format:
    read: Callable[[str], Entry | Draft]
    write: Callable[[Entry], str]
    holds: Collection[str] = ()  # of `_extras`
    between: str = "\n"  # what parts puzzles in a file


_HOUSES = ("box", "diagonals", "regions")
_ALL = (*_HOUSES, "parks", "given parks", "clue")
_FORMATS = {
    "json": Format(native.read, native.write, _ALL, between=",\n"),
    "text": Format(text.read, text.write, _ALL, between="\n\n"),
    "towers": Format(towers.read, towers.write),
    "puzzlink": Format(puzzlink.read, puzzlink.write),
    "pzprv3": Format(pzprv3.read, pzprv3.write, between="\n\n"),
    "iss": Format(iss.read, iss.write, _HOUSES),
    "fpuzzles": Format(fpuzzles.read, fpuzzles.write, _HOUSES),
    "puzzlekit": Format(
        puzzlekit.read, puzzlekit.write, ("box", "parks", "diagonals"), between="\n\n"
    ),
    "janko": Format(janko.read, janko.write, ("parks",), between="\n\n"),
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
    chosen = named(format)
    if lacking := [name for key, name in _extras(entry.puzzle).items() if key not in chosen.holds]:
        message = _("The {format} format has no {extra}.")
        raise _refusal(message.format(format=format, extra=lacking[0]))
    try:
        return chosen.write(entry)
    except FormatError as error:
        raise _refusal(str(error)) from error


def _extras(puzzle: Puzzle) -> dict[str, str]:
    """What a puzzle has that a plain one lacks, each with its name."""
    rules = puzzle.rules
    extras = {
        "box": rules.box and _("boxes"),
        "parks": rules.parks and _("parks"),
        "diagonals": rules.diagonals and _("diagonals"),
        "regions": rules.regions and _("regions"),
        "clue": "clue" in rules.parts and _("“{kind}” clues").format(kind=rules.clue),
        "given parks": rules.parks and rules.park in puzzle.givens and _("sign for a given park"),
    }
    return {key: name for key, name in extras.items() if name}


def _refusal(cause: str) -> FormatError:
    return FormatError(f"{cause} {_('The formats json and text hold every puzzle.')}")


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
