"""`fpuzzles`: the JSON of f-puzzles, as it is or compressed in an f-puzzles or SudokuPad link."""

import json
import re
from typing import Any
from urllib.parse import unquote

from puzzles.engine.i18n import gettext as _
from puzzles.engine.ruleset import check_shape
from puzzles.formats import lzstring, objects, values
from puzzles.formats.draft import Draft, Parts
from puzzles.formats.entry import Entry, FormatError
from puzzles.formats.limits import MAX_EXPANSION, MAX_PUZZLE_LENGTH
from puzzles.formats.rules import SIZES_WITH_BOXES

# Compressed, every JSON object that begins with a key begins with N4.
_DATA = re.compile(r"(?:[?&]load=|(?:^|[/=])fpuz(?:zles)?(?=N4)|^(?=N4I[\w+/]{20}))([^&#?,]*)")
_DIAGONALS = ("diagonal+", "diagonal-")
_HARMLESS = ("size", "grid", "skyscraper", "title", "author", "ruleset", "solution", *_DIAGONALS)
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
    diagonals = values.has_diagonals([key for key in _DIAGONALS if data.get(key)], _DIAGONALS)
    parts = {"diagonals": diagonals, **_areas(cells, size)}
    puzzle = Draft(size, _clues(data, size), givens, parts).puzzle()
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


def _areas(cells: list[objects.Object], size: int) -> Parts:
    """The boxes or the regions. A cell with no `region` lies in the usual box."""
    if all(cell.get("region", 0) is None for cell in cells):
        return {}
    if not any("region" in cell for cell in cells):
        return {"box": values.boxes(size)} if size in SIZES_WITH_BOXES else {}
    tall = max(rows for rows in (1, 2, 3) if size % rows == 0 and rows**2 <= size)
    usual = [y // tall * tall + x * tall // size for y in range(size) for x in range(size)]
    labels = [cell.get("region", box) for cell, box in zip(cells, usual, strict=True)]
    if None in labels:
        raise FormatError(_("Cells that lie outside every region are not played here."))
    return {"regions": tuple(objects.integer(label, "region") for label in labels)}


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
    cells = [
        ({"value": given, "given": True} if given else {})
        | ({} if puzzle.box else {"region": puzzle.regions and puzzle.regions[cell]})
        for cell, given in enumerate(puzzle.givens)
    ]
    clues = [pair for pair in zip(_places(puzzle.size), puzzle.clues, strict=True) if pair[1]]
    data = {
        "size": puzzle.size,
        "title": entry.title,
        "author": entry.author,
        "grid": [cells[at : at + puzzle.size] for at in range(0, len(cells), puzzle.size)],
        **dict.fromkeys(_DIAGONALS, puzzle.diagonals),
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
