"""`fpuzzles`: the JSON of f-puzzles, as it is or compressed in an f-puzzles or SudokuPad link."""

import json
import re
from typing import Any
from urllib.parse import unquote

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import rows_of
from puzzles.engine.ruleset import check_shape
from puzzles.formats import lzstring, objects, values
from puzzles.formats.entry import Entry, FormatError
from puzzles.formats.limits import MAX_EXPANSION, MAX_PUZZLE_LENGTH

# Compressed, every JSON object that begins with a key begins with N4.
_DATA = re.compile(r"(?:[?&]load=|(?:^|[/=])fpuz(?:zles)?(?=N4)|^(?=N4I[\w+/]{20}))([^&#?,]*)")
_HARMLESS = ("size", "grid", "skyscraper", "title", "author", "ruleset", "solution")
_HARMLESS_IN_CELLS = (
    "value",
    "given",
    "region",
    "centerPencilMarks",
    "cornerPencilMarks",
    "highlight",
)


def recognises(word: str) -> bool:
    return bool(_DATA.search(unquote(word)))


def read(text: str) -> Entry:
    if not text.startswith("{") and (link := _DATA.search(unquote(text))):
        packed = link[1].rstrip(".")
        text = lzstring.decompress(packed, min(MAX_PUZZLE_LENGTH, MAX_EXPANSION * len(packed)))
    data = objects.parse(text)
    if others := [key for key, value in data.items() if _is_rule(key, value)]:
        raise values.other_rules(others)
    size = objects.integer(objects.required(data, "size"), "size")
    check_shape(size)
    rows = objects.array(objects.required(data, "grid"), "grid", size)
    cells = [
        objects.record(cell, "grid") for row in rows for cell in objects.array(row, "grid", size)
    ]
    if others := [
        key for cell in cells for key in cell if key not in _HARMLESS_IN_CELLS and cell[key]
    ]:
        raise values.other_rules(others)
    givens = [_height(cell.get("value")) if cell.get("given") else 0 for cell in cells]
    puzzle = values.assemble(size, _clues(data, size), givens, box=_box(cells, size))
    return Entry(puzzle, objects.name(data, "title"), objects.name(data, "author"))


def _is_rule(key: str, value: Any) -> bool:
    if key == "text" and isinstance(value, list):
        return not all(
            isinstance(item, dict) and item.get("fromConstraint") == "Skyscraper" for item in value
        )
    return bool(value) and key not in _HARMLESS


def _height(value: object) -> int:
    if height := objects.integer(value, "value"):
        return height
    raise FormatError(_("The number 0 is not played here: a blank is left out."))


def _box(cells: list[objects.Object], size: int) -> tuple[int, int] | None:
    if all(cell.get("region", 0) is None for cell in cells):
        return None
    if any("region" in cell for cell in cells):
        raise FormatError(
            _("Cells with a “region” of their own, as in jigsaws, are not played here.")
        )
    return values.boxes(size)


def _places(size: int) -> list[str]:
    """The name of each slot."""
    lines = range(1, size + 1)
    return [f"R{row}C{column}" for row in (0, size + 1) for column in lines] + [
        f"R{row}C{column}" for column in (0, size + 1) for row in lines
    ]


def _clues(data: objects.Object, size: int) -> list[int]:
    clues = dict.fromkeys(_places(size), 0)
    for item in objects.array(data.get("skyscraper") or [], "skyscraper"):
        place = objects.string(objects.record(item, "skyscraper"), "cell").upper()
        if place not in clues:
            message = _("A clue stands at {place}, which is not beside a row or column.")
            raise FormatError(message.format(place=values.quoted(place)))
        if item.get("value") in (None, ""):
            continue
        before, clues[place] = clues[place], _height(item["value"])
        if before not in (0, clues[place]):
            raise FormatError(_("There are two clues at {place}.").format(place=place))
    return list(clues.values())


def write(entry: Entry) -> str:
    puzzle = entry.puzzle
    region = {} if puzzle.box else {"region": None}
    clues = [pair for pair in zip(_places(puzzle.size), puzzle.clues, strict=True) if pair[1]]
    data = {
        "size": puzzle.size,
        "title": entry.title,
        "author": entry.author,
        "grid": [
            [{"value": given, "given": True, **region} if given else region for given in row]
            for row in rows_of(puzzle.givens, puzzle.size)
        ],
        "skyscraper": [{"cell": place, "value": str(clue)} for place, clue in clues],
        # Programs that lack the constraint still draw these.
        "text": [
            {
                "cells": [place],
                "value": str(clue),
                "fontC": "#000000",
                "size": 0.7,
                "fromConstraint": "Skyscraper",
            }
            for place, clue in clues
        ],
    }
    text = json.dumps({key: value for key, value in data.items() if value}, separators=(",", ":"))
    return f"https://www.f-puzzles.com/?load={lzstring.compress(text)}"
