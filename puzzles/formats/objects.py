"""JSON objects in a file. Each is found and parsed alone, so a broken one costs no other."""

import json
import re
from itertools import islice
from typing import Any

from puzzles.engine.i18n import gettext as _
from puzzles.formats import values
from puzzles.formats.entry import FormatError
from puzzles.formats.limits import MAX_NAME, MAX_NESTING, MAX_PUZZLE_LENGTH, check_count
from puzzles.formats.pieces import Found, Piece, TextLines, filled

Object = dict[str, Any]

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_TOKEN = re.compile(rf"{_STRING}|[\[\]{{}}]")
_BRACE = re.compile(rf"{_STRING}|[{{}}]")
_BEGINNING = re.compile(r"""(?:\[\s*+)*+\{\s*+["'“A-Za-z}]|(?:\[\s*+){8}""")


def find(lines: TextLines, start: int) -> Found | None:
    """An array of objects, or the objects that begin on one line."""
    if not lines[start].lstrip().startswith(("[", "{")):
        return None
    ahead = "".join(lines[index].strip()[:80] for index in islice(filled(lines, start), 8))
    if not _BEGINNING.match(ahead):
        return None
    pieces: list[Piece] = []
    index, column, arrays = start, 0, 0
    while index < len(lines):
        line = lines[index]
        token = _TOKEN.search(line, column)
        between = line[column : token.start() if token else None].strip(" \t,;")
        if between or (token and token[0] not in "{[]"):
            # Whatever is no object is reported once, up to the next object on its line.
            brace = line.find("{", column)
            end = len(line) if brace < 0 else brace
            pieces.append(Piece(index, "json", line[column:end].strip(" \t,")))
            arrays += line.count("[", column, end) - line.count("]", column, end)
            column = end
        elif token is None:
            index, column = index + 1, 0
            if arrays <= 0:
                break
        elif token[0] == "{":
            first = index
            text, index, column = _object(lines, index, token.start())
            pieces.append(Piece(first, _format_of(text), text))
        else:
            arrays += 1 if token[0] == "[" else -1
            _check_depth(arrays)
            column = token.end()
        check_count(len(pieces))
    return Found(pieces, index)


def _object(lines: TextLines, start: int, column: int) -> tuple[str, int, int]:
    """An object's text, and the line and column after it.

    One that is never closed ends where the next begins: at a brace that is indented no further.
    """
    margin = _indent(lines[start])
    if lines[start].strip() == "{" and _indent(lines[next(filled(lines, start + 1), start)]) == 0:
        margin = -1  # laid out with no indentation, so only the braces tell
    parts: list[str] = []
    depth = length = 0
    for index in range(start, len(lines)):
        line = lines[index]
        if parts and line.lstrip().startswith("{") and _indent(line) <= margin:
            return "\n".join(parts), index, 0
        for token in _BRACE.finditer(line, column):
            depth += (token[0] == "{") - (token[0] == "}")
            if depth == 0:
                return "\n".join([*parts, line[column : token.end()]]), index, token.end()
            if length + token.end() - column > MAX_PUZZLE_LENGTH:
                message = _("The JSON object at line {line} runs past {limit:,} characters.")
                raise FormatError(message.format(line=start + 1, limit=MAX_PUZZLE_LENGTH))
        parts.append(line[column:])
        length, column = length + len(line) - column, 0
    return "\n".join(parts), len(lines), 0


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _format_of(text: str) -> str:
    is_theirs = re.search(r'"grid"\s*:', text) and not re.search(r'"top"\s*:', text)
    return "fpuzzles" if is_theirs else "json"


def _check_depth(depth: int) -> None:
    if depth > MAX_NESTING:
        message = _("The JSON is nested more than {limit} levels deep.")
        raise FormatError(message.format(limit=MAX_NESTING))


def parse(text: str) -> Object:
    if not text.lstrip().startswith("{"):
        message = _("A JSON object is wanted in place of {text}.")
        raise FormatError(message.format(text=values.quoted(text)))
    if text.count("[") + text.count("{") > MAX_NESTING:
        depth = 0
        for token in _TOKEN.findall(text):
            if token in ("[", "{"):
                depth += 1
                _check_depth(depth)
            elif token in ("]", "}"):
                depth -= 1
    try:
        data: Object = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        if not text[error.pos :].strip() or error.msg.startswith("Unterminated"):
            raise FormatError(_("The JSON object is cut off.")) from error
        message = _("The JSON is malformed at {text}.")
        raise FormatError(message.format(text=values.quoted(text[error.pos :]))) from error
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> Object:
    data: Object = {}
    for key, value in pairs:
        if data.setdefault(key, value) is not value:
            raise FormatError(_("The key {key} stands twice.").format(key=values.quoted(key)))
    return data


# Python refuses to make an int of thousands of digits. As a float, it fails where it is used.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_repeats,
    parse_int=lambda digits: int(digits) if len(digits) < 20 else float(digits),
    strict=False,
)


def integer(value: Any, key: str, limit: int = 10**6) -> int:
    """Data tools write 3 as 3.0 or "3", so those pass. `true` does not."""
    if isinstance(value, str) and re.fullmatch(r" *[0-9]{1,10} *", value):
        value = int(value)
    if type(value) in (int, float) and 0 <= value <= limit and value == int(value):
        return int(value)
    message = _("“{key}” needs a whole number in place of {value}.")
    raise FormatError(message.format(key=key, value=values.quoted(json.dumps(value))))


def array(value: object, key: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise FormatError(_("“{key}” must be a list.").format(key=key))
    if length not in (None, len(value)):
        message = _("“{key}” needs {wanted} items, not {found}.")
        raise FormatError(message.format(key=key, wanted=length, found=len(value)))
    return value


def record(value: object, key: str) -> Object:
    if not isinstance(value, dict):
        raise FormatError(_("“{key}” must hold objects.").format(key=key))
    return value


def required(data: Object, key: str) -> Any:
    if data.get(key) is None:
        raise FormatError(_("The JSON object has no “{key}”.").format(key=key))
    return data[key]


def string(data: Object, key: str) -> str:
    value = data.get(key)
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise FormatError(_("“{key}” must be text.").format(key=key))
    return str(value)


def name(data: Object, key: str, limit: int = MAX_NAME) -> str:
    return values.name(string(data, key), limit)
