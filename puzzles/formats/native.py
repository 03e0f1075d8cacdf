"""`json`: our own format, and the only one that carries collections."""

import json
import re
from dataclasses import asdict
from typing import Any

from puzzles.engine.geometry import SIDES
from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle, rows_of
from puzzles.engine.ruleset import Variant, check_shape
from puzzles.formats import heeding, objects, rules, values
from puzzles.formats.draft import Draft, Parts
from puzzles.formats.entry import Entry, FormatError, Membership
from puzzles.formats.limits import MAX_DESCRIPTION, MAX_GROUP, MAX_SOURCE

_STATUSES = ("draft", "published", "retired")
_AUDIENCES = [("", False), ("everyone", False), ("accounts", False), ("group", True)]
_KEYS_FOR_RULES = ("variant", "rules", "type", "kind")
_KEYS_FOR_GIVENS = ("given", "givens", "grid", "cells", "board", "prefilled", "initial", "fixed")
_NEVER_GIVENS = ("title", "author", "source", "rules")
_PARTS = ("parks", "diagonals", "regions", "clue")
_CELL = re.compile(r'-1(?=[,\]])|[0-9._*?-]|null|""')


def read(text: str) -> Entry:
    data = objects.parse(text)
    _check_rules(data)
    collections = objects.array(data.get("collections") or [], "collections")
    status = str(data.get("status")).strip().lower()
    return Entry(
        _puzzle(data),
        title=objects.name(data, "title"),
        author=objects.name(data, "author"),
        source=objects.name(data, "source", MAX_SOURCE),
        collections=tuple(map(_membership, collections)),
        status=status if status in _STATUSES else "",
    )


def _descriptions(data: objects.Object) -> list[str]:
    """What other programs' keys say of the rules, such as `"type": "sudoku"`."""
    found = [key for key, value in data.items() if value and key.lower() == "sudoku"]
    for value in map(data.get, _KEYS_FOR_RULES):
        items = value if isinstance(value, list) else [value]
        found += [item for item in items if isinstance(item, str)]
    return found


def _check_rules(data: objects.Object) -> None:
    """Unknown keys are ignored, but not those that say the clues mean something else."""
    variant = data.get("variant")
    is_ours = variant == Variant.OTHER and isinstance(data.get("rules"), dict)
    if isinstance(variant, str) and not is_ours and rules.unknown_in(variant):
        raise values.other_rules([variant])
    if data.get("boxes") and not data.get("box"):
        raise FormatError(_("Boxes are read only from the key “box”, as [rows, columns]."))
    for key in (key for key, value in data.items() if value and key.lower() != "sudoku"):
        if rules.is_rule(key) or (key == "clue" and rules.is_rule(str(data[key]))):
            if not all(mention.rule for mention in rules.mentions(key)):
                raise values.other_rules([key])
            message = _("The key {key} is not read here. Rules belong in “rules”, as {keys}.")
            raise FormatError(message.format(key=values.quoted(key), keys=", ".join(_PARTS)))


def _puzzle(data: objects.Object) -> Puzzle:
    size = objects.integer(objects.required(data, "size"), "size")
    check_shape(size)
    clues = [clue for side in SIDES for clue in _numbers(objects.required(data, side), side, size)]
    stated = _parts(data["rules"], size) if isinstance(data.get("rules"), dict) else {}
    if "box" in data:
        stated["box"] = None if data["box"] is None else tuple(_numbers(data["box"], "box", 2))
    return Draft(size, clues, _givens(data, size), _as_described(data, stated, size)).puzzle()


def _as_described(data: objects.Object, stated: Parts, size: int) -> Parts:
    mentions = [mention for text in _descriptions(data) for mention in rules.mentions(text)]
    try:
        return heeding.heeded(stated, size, mentions)
    except heeding.UnclearError as error:
        remedy = _("The object has no “box” or “rules” that says the same.")
        raise FormatError(f"{error} {remedy}") from error


def _parts(stated: objects.Object, size: int) -> dict[str, Any]:
    """The object under `rules`, as the parts of a `Ruleset`."""
    if others := [key for key in stated if key not in _PARTS]:
        raise values.other_rules(others)
    parts = {key: value for key, value in stated.items() if value is not None}
    if "parks" in parts:
        parts["parks"] = objects.integer(parts["parks"], "parks")
    if not isinstance(parts.get("diagonals", False), bool):
        raise FormatError(_("“{key}” must be true or false.").format(key="diagonals"))
    if "regions" in parts:
        parts["regions"] = tuple(
            objects.integer(label, "regions")
            for row in objects.array(parts["regions"], "regions", size)
            for label in objects.array(row, "regions", size)
        )
    if "clue" in parts:
        parts["clue"] = objects.name(parts, "clue")
    return parts


def _givens(data: objects.Object, size: int) -> list[int] | None:
    if data.get("givens") is not None:
        grid = objects.array(data["givens"], "givens", size)
        return [_given(item) for row in grid for item in objects.array(row, "givens", size)]
    for key, value in data.items():
        if key not in _NEVER_GIVENS and _may_be_givens(key, json.dumps(value), size):
            message = _("{key} seems to hold heights. If they are givens, name the key “givens”.")
            raise FormatError(message.format(key=values.quoted(key)))
    return None


def _given(item: object) -> int:
    if item in (values.PARK, str(values.PARK)):
        return values.PARK
    return 0 if item is None else objects.integer(item, "givens")


def _may_be_givens(key: str, text: str, size: int) -> bool:
    """Whether a value is a partly filled grid. A full one is the solution, which is harmless."""
    if not re.search(r"[1-9]", text) or text[0] not in '[{"':
        return False
    cells = _CELL.findall(text)
    if len(cells) == size**2 and not re.search(r"[^\W\d]", _CELL.sub("", text.replace("\\n", ""))):
        return not all("1" <= cell[-1] <= "9" for cell in cells)
    return key.lower() in _KEYS_FOR_GIVENS and text[0] != '"'


def _numbers(value: object, key: str, length: int) -> list[int]:
    items = objects.array(value, key, length)
    return [0 if item is None else objects.integer(item, key) for item in items]


def _membership(item: object) -> Membership:
    data = objects.record({"title": item} if isinstance(item, str) else item, "collections")
    title = objects.name(data, "title")
    objects.required({"title": title or None}, "title")
    description = values.within(values.tidy(objects.string(data, "description")), MAX_DESCRIPTION)
    position = objects.integer(data.get("position", 0), "position", limit=2**31 - 1)
    audience = objects.name(data, "audience").lower()
    group = objects.name(data, "group", MAX_GROUP)
    # A mistake here must not open a collection that was meant to be closed.
    if (audience, bool(group)) not in _AUDIENCES:
        message = _(
            "The audience of {title} must be “everyone”, “accounts”, or “group” with a group."
        )
        raise FormatError(message.format(title=values.quoted(title)))
    return Membership(title, description, position, audience.replace("everyone", ""), group)


def to_dict(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle as our JSON object. A plain puzzle has no `rules`."""
    parts = puzzle.rules.parts
    if puzzle.regions:
        parts["regions"] = rows_of(puzzle.regions, puzzle.size)
    return {
        "size": puzzle.size,
        "box": list(puzzle.box) if puzzle.box else None,
        **({"rules": parts} if parts else {}),
        **{side: list(puzzle.side(side)) for side in SIDES},
        "givens": values.to_rows(puzzle.rules, puzzle.givens),
    }


def write(entry: Entry) -> str:
    labels = {"title": entry.title, "author": entry.author, "source": entry.source}
    data = _filled(labels | {"status": entry.status}) | to_dict(entry.puzzle)
    if entry.collections:
        data["collections"] = [_filled(asdict(membership)) for membership in entry.collections]
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value != ""}
