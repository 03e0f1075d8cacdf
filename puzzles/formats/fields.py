"""Lines of numbers, as people type them and spreadsheets save them."""

import re
import unicodedata

from puzzles.formats import values

BLANKS = frozenset(["", ".", "-", "_", "·", "–", "—", "−"])
PARKS = frozenset(["P", "p", "-1", "−1"])

_SIGNS = BLANKS | PARKS
_PLAIN = re.compile(r"[0-9.-](?: [0-9.-])*+")
_NUMBER = re.compile(r"([0-9]++)(?:\.0++)?(?:[eE]\+?0++)?")
_WORD = re.compile(r"""[^\s,;|│"']+""")
_RULE = re.compile(r"[\s|:+=\u2500-\u257f-]*+")
_LONGEST_ROW = 1000


def split(line: str) -> list[str]:
    """A line's fields. Only commas, semicolons, tabs and bars can leave one empty."""
    if _PLAIN.fullmatch(line):
        return line.split()
    line = unicodedata.normalize("NFKC", line)
    for separator in ";,|\t":
        if separator in line:
            fields = [field.strip().strip("\"'").strip() for field in line.split(separator)]
            if all(not field or _WORD.fullmatch(field) for field in fields):
                return fields
            break
    return _WORD.findall(line)


def row(line: str) -> list[str] | None:
    """The fields of a line that is a row of numbers and blanks, perhaps with a slip in it."""
    if len(line) > _LONGEST_ROW:
        return None
    if _PLAIN.fullmatch(line):
        return line.split()
    fields = split(line)
    written = [field for field in fields if field]
    slips = [field for field in written if field not in _SIGNS and not _NUMBER.fullmatch(field)]
    if not slips:
        return fields or None
    if slips[0] == fields[0] and len(slips[0]) > 1:
        return None  # a title, such as "Set 1 - 4"
    marks = len(written) - len(slips)
    is_one_slip = marks > 0 and len(slips) == 1 and len(fields) >= 6
    return fields if is_one_slip or marks >= 3 * len(slips) else None


def is_rule(line: str) -> bool:
    """Whether a line is only drawing, such as `+---+---+`."""
    return bool(_RULE.fullmatch(line) and re.search(r"--|==|─|━|═", line))


def value(field: str) -> int:
    if field in BLANKS:
        return 0
    if len(field) == 1 and "0" <= field <= "9":
        return int(field)
    if field in PARKS:
        return values.PARK
    number = _NUMBER.fullmatch(field)
    return values.number(number[1] if number else field)


def givens(cells: list[str], parks: int) -> list[int]:
    """For formats whose solutions write a park as 0. More zeros than `parks` are blanks."""
    zero = values.PARK if cells.count("0") <= parks else 0
    return [zero if cell == "0" else value(cell) for cell in cells]
