"""`puzzlekit`: a header, four lines of clues, then perhaps the givens."""

from puzzles.engine.geometry import SIDES
from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import rows_of
from puzzles.formats import answers, fields, lists, values
from puzzles.formats.draft import Draft
from puzzles.formats.entry import Entry, FormatError
from puzzles.formats.pieces import Found, TextLines, filled, is_blank, one


def find(lines: TextLines, start: int) -> Found | None:
    header = _header(lines[start])
    if not header:
        return None
    size, end, count = int(header[1]), start + 1, 0
    for index in filled(lines, end):
        row = _row(lines[index])
        if row is None or (len(row) != size and _header(lines[index])):
            break
        if index > end and (len(row) != size or count == 4 + int(header[0])):
            break
        if count == 4 and index > end and answers.find(lines, index):
            break
        if count == 0 and len(row) != size and len(fields.split(lines[start])) > len(header):
            return None  # a spreadsheet's row of clues, with blanks at its end
        end, count = index + 1, count + 1
    if count == len(header) == 3 and header[:2] != ["3", "3"] and lists.find(lines, start):
        return None  # the four sides of a 3×3
    return one("puzzlekit", lines, start, end) if count else None


def _row(line: str) -> list[str] | None:
    row = fields.row(line.lstrip())
    while row and not row[-1]:
        row.pop()
    return row


def _header(line: str) -> list[str] | None:
    row = _row(line) or []
    numbers = row[:3] if len(row) == 4 and row[3].isalpha() else row
    if len(numbers) in (2, 3) and all(n.isascii() and n.isdigit() and len(n) < 3 for n in numbers):
        return row
    return None


def read(text: str) -> Draft:
    header, *rows = (_row(line) or [] for line in text.split("\n") if not is_blank(line))
    if others := [flag for flag in header[3:] if flag.upper() != "D"]:
        raise values.other_rules(others)
    size = values.square(int(header[0]), int(header[1]))
    parks = values.parks(int(header[2]), size) if header[2:] else 0
    if len(rows) not in (4, 4 + size):
        message = _("After its header, this puzzle needs 4 or {wanted} lines, not {found}.")
        raise FormatError(message.format(wanted=4 + size, found=len(rows)))
    for number, row in enumerate(rows, 2):
        if len(row) != size:
            message = _("Row {row} of this puzzle has {found} fields, not {wanted}.")
            raise FormatError(message.format(row=number, found=len(row), wanted=size))
    cells = [field for row in rows for field in row]
    clues = list(map(fields.value, cells[: 4 * size]))
    givens = fields.givens(cells[4 * size :], parks * size) or None
    box = values.boxes(size) if len(header) == 2 else None
    parts = {"box": box, "parks": parks, "diagonals": len(header) == 4}
    return Draft(size, clues, givens, parts)


def write(entry: Entry) -> str:
    puzzle, n = entry.puzzle, entry.puzzle.size
    if puzzle.box and (n != 9 or puzzle.rules.parts):
        raise FormatError(_("The puzzlekit format has boxes only at 9×9, with no other rule."))
    rows = [*(puzzle.side(side) for side in SIDES), *rows_of(puzzle.givens, n)]
    flag = " D" if puzzle.diagonals else ""
    header = f"{n} {n}" if puzzle.box else f"{n} {n} {puzzle.rules.tallest}{flag}"
    return "\n".join([header, *(" ".join(str(number or "-") for number in row) for row in rows)])
