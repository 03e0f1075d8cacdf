"""Four lines that begin with top, bottom, left and right, then perhaps the rows of givens."""

import re
from itertools import islice

from puzzles.engine.geometry import SIDES
from puzzles.engine.i18n import gettext as _
from puzzles.engine.ruleset import SIZES, check_shape
from puzzles.formats import answers, fields
from puzzles.formats.draft import Draft
from puzzles.formats.entry import FormatError
from puzzles.formats.pieces import Found, TextLines, filled, one

LABELLED = "labelled sides"

_SIDE = re.compile(
    rf'[\s"*-]*+({"|".join(SIDES)})(?:\s++clues)?\b"?[ \xa0]*+[:=]?"?[ \xa0]*+[,;\t]?(.*)', re.I
)
_GIVENS = re.compile(r'[\s"]*+(?:givens|grid)[\s:",;]*+', re.I)


def _side(line: str) -> tuple[str, list[str]] | None:
    match = _SIDE.match(line)
    row = fields.row(re.sub(r"[\[\](){}]", "", match[2])) if match else None
    return (match[1].lower(), row) if match and row and len(row) >= min(SIZES) else None


def find(lines: TextLines, start: int) -> Found | None:
    sides: dict[str, list[str]] = {}
    end = start
    for index in filled(lines, start):
        if not (side := _side(lines[index])) or side[0] in sides:
            break
        sides[side[0]], end = side[1], index + 1
    if not sides:
        return None
    size = len(next(iter(sides.values())))
    following = list(islice(filled(lines, end), size + 1))
    if following and _GIVENS.fullmatch(lines[following[0]]):
        end = following.pop(0) + 1
    rows = [fields.row(lines[index]) or [] for index in following[:size]]
    if rows and all(len(row) == size for row in rows) and not answers.find(lines, following[0]):
        end = following[len(rows) - 1] + 1
    return one(LABELLED, lines, start, end)


def read(text: str) -> Draft:
    lines = text.split("\n")
    sides = dict(filter(None, map(_side, lines)))
    if missing := [side for side in SIDES if side not in sides]:
        message = _("There is no line of clues that begins with “{side}”.")
        raise FormatError(message.format(side=missing[0]))
    size = len(sides["top"])
    if any(len(row) != size for row in sides.values()):
        raise FormatError(_("The four sides differ in length. Write 0 where there is no clue."))
    if not any(row[-1] for row in sides.values()):  # blank clues, or a spreadsheet's padding?
        raise FormatError(_("Empty fields leave the size unclear. Write 0 where there is no clue."))
    check_shape(size)
    clues = [fields.value(field) for side in SIDES for field in sides[side]]
    rows = [fields.row(line) or [] for line in lines if not _side(line)]
    givens = [fields.value(field) for row in rows for field in row]
    has_givens = givens or any(map(_GIVENS.fullmatch, lines))
    return Draft(size, clues, givens if has_givens else None)
