"""`janko`: the puzzle files of janko.at, with named sections between `begin` and `end`."""

import re

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import rows_of
from puzzles.engine.ruleset import check_shape
from puzzles.formats import fields, heeding, rules, values
from puzzles.formats.draft import Draft
from puzzles.formats.entry import Entry, FormatError
from puzzles.formats.pieces import Found, TextLines, filled, one

_KEY = re.compile(r'[\s"]*+([A-Za-z]++)(?![^\s,;"])(.*)')
_PADDING = ' \t\xa0,;"'
_SECTIONS = ("clabels", "rlabels", "problem", "solution", "moves")
_KINDS = ("puzzle", "variant", "options")
_HARMLESS = (
    *("begin", "end", *_KINDS, "size", "depth", "title", "author", "source"),
    *("solver", "date", "info", "mail", "unit", "rights", "check", *_SECTIONS),
)


def _key(line: str) -> tuple[str, str]:
    match = _KEY.match(line)
    return (match[1].lower(), match[2].strip(_PADDING)) if match else ("", "")


def find(lines: TextLines, start: int) -> Found | None:
    if _key(lines[start]) != ("begin", ""):
        return None
    end = start + 1
    for index in filled(lines, end):
        key, rest = _key(lines[index])
        if (key, rest) == ("begin", "") or (end == start + 1 and key not in _HARMLESS):
            break
        end = index + 1
        if (key, rest) == ("end", ""):
            break
    return one("janko", lines, start, end) if end > start + 1 else None


def read(text: str) -> Draft:
    settings, sections = _parse(text)
    if "end" not in settings:
        raise FormatError(_("The janko file is cut off: it has no line “end”."))
    kinds = [re.sub("(?i)wolkenkratzer", "", settings.get(key, "")) for key in _KINDS]
    others = list(filter(rules.unknown_in, kinds))
    others += [f"{key} {rest}" for key, rest in settings.items() if key not in _HARMLESS]
    if others:
        raise values.other_rules(others)
    if "size" not in settings:
        raise FormatError(_("The janko file has no line “size”."))
    size = values.number(settings["size"])
    check_shape(size)
    depth = settings.get("depth")
    stated = {} if depth is None else {"parks": values.parks(values.number(depth), size)}
    parts = heeding.heeded(stated, size, [each for kind in kinds for each in rules.mentions(kind)])
    sides = _fields(sections, "clabels", 2, size) + _fields(sections, "rlabels", 2, size)
    cells = _fields(sections, "problem", size, size) if "problem" in sections else []
    givens = fields.givens(cells, parts.get("parks", 0) * size) or None
    title, author = (values.name(settings.get(key, "")) for key in ("title", "author"))
    return Draft(size, list(map(fields.value, sides)), givens, parts, title, author)


def _parse(text: str) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The rest of each line that begins with a key, and the rows under each section's key."""
    settings: dict[str, str] = {}
    sections: dict[str, list[str]] = {}
    current = ""
    for line in filter(None, (line.strip(_PADDING) for line in text.split("\n"))):
        key, rest = _key(line)
        if key in settings:
            raise FormatError(_("The key {key} stands twice.").format(key=values.quoted(key)))
        if key and (current != "moves" or key in _HARMLESS):
            current, settings[key] = key, rest
            sections[key] = [rest] if rest else []
        elif current in _SECTIONS or current not in _HARMLESS:
            sections.setdefault(current, []).append(line)
        else:
            message = _("The line {text} belongs to no section.")
            raise FormatError(message.format(text=values.quoted(line)))
    return settings, sections


def _fields(sections: dict[str, list[str]], key: str, count: int, size: int) -> list[str]:
    rows = [fields.split(line) for line in sections.get(key, [])]
    if [len(row) for row in rows] != [size] * count:
        message = _("“{key}” needs {count} rows of {size} fields.")
        raise FormatError(message.format(key=key, count=count, size=size))
    return [field for row in rows for field in row]


def write(entry: Entry) -> str:
    puzzle, side = entry.puzzle, entry.puzzle.side
    credits_ = {"title": entry.title, "author": entry.author}
    lines = ["begin", "puzzle skyscrapers"]
    lines += [f"{key} {' '.join(text.split())}" for key, text in credits_.items() if text]
    lines += [f"size {puzzle.size}", f"depth {puzzle.rules.tallest}"]
    for key, rows in (
        ("clabels", [side("top"), side("bottom")]),
        ("rlabels", [side("left"), side("right")]),
        ("problem", rows_of(puzzle.givens, puzzle.size)),
    ):
        lines += [key, *(" ".join(str(number or "-") for number in row) for row in rows)]
    return "\n".join([*lines, "end"])
