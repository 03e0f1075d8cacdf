"""`pzprv3`: the file that puzz.link and pzv.jp save."""

import re
from dataclasses import replace
from itertools import islice

from puzzles.engine.i18n import gettext as _
from puzzles.formats import objects, ring, values
from puzzles.formats.draft import Draft
from puzzles.formats.entry import Entry, FormatError
from puzzles.formats.pieces import Found, TextLines, filled, one
from puzzles.formats.puzzlink import TYPES

_BEGINNING = re.compile(r'[\s"]*+pzprv3(?:\.[0-9])?[\s",;]*+(?:/|$)')
_BODY = re.compile(r'[\s",;/]*+(?:q?[0-9.-][^\s"/]*+[\s",;/]*+)++$')
_TOKEN = re.compile(r'(?:\[[0-9,]*+\]|[^\s",;])++')
_EXTRA = re.compile(r"(?:^|/)\s*+(info|history):(?=\{)", re.M)
_INSIDE_EXTRA = re.compile(r'\s*+["\[\]{}]')
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')


def find(lines: TextLines, start: int) -> Found | None:
    if not _BEGINNING.match(lines[start]):
        return None
    end, rows = start + 1, _rows(lines[start])
    for index in filled(lines, end):
        is_whole = len(rows) > 4 and rows[2] == [str(len(rows) - 6)]
        if (
            _BEGINNING.match(lines[index])
            or (is_whole and index > end)
            or _EXTRA.match(lines[index])
        ):
            break
        if len(rows) > 1 and not _BODY.match(lines[index]):
            break
        end, rows = index + 1, rows + _rows(lines[index])
        if len(rows) > 200:
            break
    return one("pzprv3", lines, start, _end_of_extras(lines, end))


def _end_of_extras(lines: TextLines, end: int) -> int:
    """The site appends `info:{…}` and `history:{…}` to a grid, each after an empty line."""
    depth = 0
    for index in filled(lines, end):
        line = lines[index]
        if not (_EXTRA.match(line) or (depth > 0 and _INSIDE_EXTRA.match(line))):
            break
        bare = _STRING.sub("", line)
        end, depth = index + 1, depth + bare.count("{") - bare.count("}")
    return end


def _author(extras: dict[str, str]) -> str:
    """Both extras are parsed, because one that is never closed may have swallowed a puzzle."""
    parsed = {name: objects.parse(_as_json(text)) for name, text in extras.items()}
    metadata = parsed.get("info", {}).get("metadata") or {}
    return objects.name(objects.record(metadata, "metadata"), "author")


def _as_json(extra: str) -> str:
    """In a file on one line, slashes stand for the line ends between the strings."""
    return re.sub(rf"({_STRING.pattern})|[/\s]", r"\1", extra)


def _rows(text: str) -> list[list[str]]:
    rows = (_TOKEN.findall(row) for row in text.replace("/", "\n").split("\n", 1000))
    return list(islice(filter(None, rows), 1000))


def read(text: str) -> Draft:
    body, *extras = _EXTRA.split(text)
    rows = _rows(body)
    header, grid = [" ".join(row) for row in rows[:4]], rows[4:]
    if len(header) > 1 and header[1] not in TYPES:
        raise values.other_rules([header[1]])
    if len(header) < 4:
        raise FormatError(_("The pzprv3 file ends before it gives its size."))
    size = values.square(values.number(header[2]), values.number(header[3]))
    if [len(row) for row in grid] != [size + 2] * (size + 2):
        message = _("A {n}×{n} pzprv3 file has {wanted} rows of {wanted} marks, and this does not.")
        raise FormatError(message.format(n=size, wanted=size + 2))
    inside = range(1, size + 1)
    numbers = [
        [
            _cell(mark) if y in inside and x in inside else _number(mark)
            for x, mark in enumerate(row)
        ]
        for y, row in enumerate(grid)
    ]
    return replace(
        ring.to_draft(numbers), author=_author(dict(zip(extras[::2], extras[1::2], strict=True)))
    )


def _cell(mark: str) -> int:
    """A given, or 0 for a blank and for what a player entered, pencil marks included."""
    if given := re.fullmatch(r"q([^\[]+)(?:\[.*\])?", mark):
        return _number(given[1])
    if not re.fullmatch(r"(?:\.|[0-9]+)(?:\[.*\])?", mark):
        raise FormatError(_("A cell holds {text}.").format(text=values.quoted(mark)))
    return 0


def _number(mark: str) -> int:
    if mark == "-":
        raise FormatError(_("Question marks in place of numbers are not played here."))
    if mark == "0":
        raise FormatError(_("The number 0 is not played here: a blank is a full stop."))
    return 0 if mark == "." else values.number(mark)


def write(entry: Entry) -> str:
    size = str(entry.puzzle.size)
    rows = [f"{row} " for row in ring.of_puzzle(entry.puzzle, given_mark="q")]
    return "\n".join(["pzprv3", "skyscrapers", size, size, *rows])
