"""Reading the names of a class from whatever a teacher pasted."""

import csv
import re
import unicodedata

from django.utils.translation import gettext as _

from play.game.text import is_visible, name_key
from play.models import Membership

# Headings of columns that hold a name, or a part of one.
_NAME_HEADINGS = (
    "name, names, full name, first, first name, given name, forename, middle name, last, "
    "last name, surname, family name, student, students, student name, student names, pupil, "
    "pupils, pupil name, learner, member, members, roster, class list, vorname, nachname, namen, "
    "familienname, schüler, nom, prénom, nom de famille, élève, élèves, nombre, nombres, "
    "nombre completo, apellido, apellidos, alumno, alumnos, estudiante, nome, cognome, sobrenome, "
    "aluno, naam, voornaam, achternaam, imię, nazwisko, ad soyad, adı, soyadı, имя, фамилия, "
    "отчество, фио, ученик, ім’я, прізвище, όνομα, επώνυμο, الاسم, اسم الطالب, نام, שם, שם פרטי, "
    "שם משפחה, नाम, 姓名, 名字, 姓, 名, 学生, 氏名, 名前, 이름, 성명"
)
_GIVEN_NAME = {"first", "firstname", "givenname", "forename", "vorname", "prénom", "nombre"}
_HEADINGS = {name_key(heading) for heading in _NAME_HEADINGS.split(",")}
# A list's number or mark. Word's second kind of bullet is an o.
_BULLET = re.compile(
    r"""^(?: [-*+>•·‣⁃▪▫■□●○◦☐☑✓✔–—・]+
           | [(（#]? \d+ (?: [ ]? [-–.)）:、．] | (?=[ ]) )
           | \(? [a-zA-Z] \) | [a-z] \. (?=\s) | o (?=\t)
        ) [ ]*""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"<?[^\s<>,;@]{1,64}@[^\s<>,;@]{3,255}>?")
_QUOTED = re.compile(r"""["“„«「'‘](.*)["”“»」'’]""")
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
_JOINERS = "\u200c\u200d"  # Persian and the Indic scripts spell with these
_MAX_PARTS = 3  # of a name that is spread over columns


class RosterError(ValueError):
    """The message tells the teacher what to change."""


def read(text: str) -> list[str]:
    """The names in their order, repeats included."""
    lines = [_BULLET.sub("", _plain(line).strip(" ")) for line in text.splitlines()]
    lines = [line for line in lines if is_visible(line)]
    separator = _separator(lines)
    rows = [_cells(line, separator) for line in lines]
    if len(rows) == 1 and _is_list(rows[0], separator):
        rows = [[cell] for cell in rows[0]]
    joiner = ", " if separator == "," else " "
    if rows and (columns := _name_columns(rows[0])):
        if len(columns) > 1 and name_key(rows[0][columns[0]]) in _GIVEN_NAME:
            joiner = " "  # a comma would make it "Last, First"
        rows = [_under(columns, len(rows[0]), row) for row in rows[1:]]
    else:
        rows = [_name_parts(row) for row in rows]
        _check_columns([row for row in rows if row], separator)
    names = [joiner.join(row) for row in rows if row]
    for name in names:
        if len(name) > Membership.MAX_REAL_NAME:
            message = _("“{name}…” is longer than {limit} characters. Put one name on each line.")
            raise RosterError(message.format(name=name[:30], limit=Membership.MAX_REAL_NAME))
    if text.strip() and not names:
        raise RosterError(_("No name was found. Put one name on each line."))
    return names


def tidy(name: str) -> str:
    """One name as it is stored, or nothing if it shows nothing."""
    name = " ".join(_plain(name).split())
    return name if is_visible(name) else ""


def key(name: str) -> str:
    """The same for two spellings of one name, such as "Lovelace, Ada" and "ada  lovelace"."""
    last, _comma, first = name.partition(",")
    return name_key(first + last)


def _plain(line: str) -> str:
    """Without what does not show: control characters, direction marks, a word processor's own."""
    return "".join(
        character
        for character in unicodedata.normalize("NFC", line).replace("，", ",")
        if character in f"\t{_JOINERS}"
        or unicodedata.category(character) not in ("Cc", "Cf", "Co", "Cs")
    )


def _separator(lines: list[str]) -> str:
    inner = [line.strip("; ") for line in lines]
    return next((each for each in "\t;、" if any(each in line for line in inner)), ",")


def _cells(line: str, separator: str) -> list[str]:
    quoted = re.sub(r"^[“„«]([^“”«»]*)[”“»]$", r'"\1"', line)
    try:
        (cells,) = csv.reader([quoted], delimiter=separator, skipinitialspace=True, strict=True)
    except csv.Error:  # the quotes are part of a name, as in "Bobby" Tables
        cells = line.split(separator)
    return [_cell(cell) for cell in cells]


def _cell(text: str) -> str:
    text = " ".join(_ADDRESS.sub("", text).split()).strip(f" ,;{_JOINERS}")
    if (quoted := _QUOTED.fullmatch(text)) and '"' not in quoted[1]:
        text = quoted[1].strip()
    return text if is_visible(text) else ""


def _is_list(cells: list[str], separator: str) -> bool:
    """Whether a lone line holds several names, and not the parts of one."""
    parts = [cell for cell in _name_parts(cells) if name_key(cell) not in _SUFFIXES]
    return (separator in ";、" or len(parts) > 2) and not _name_columns(cells)


def _name_columns(row: list[str]) -> list[int]:
    """If the row is a header, the columns that it says hold names."""
    return [
        column
        for column, cell in enumerate(row)
        if cell and all(name_key(word.strip(" :")) in _HEADINGS for word in re.split("[,/]", cell))
    ]


def _under(columns: list[int], width: int, row: list[str]) -> list[str]:
    if width == 1:  # a list with a title, whose commas and tabs lie within its names
        return _name_parts(row)
    return [row[column] for column in columns if column < len(row) and row[column]]


def _name_parts(row: list[str]) -> list[str]:
    """Beside a name, a cell with a digit is a number, a date or a class."""
    worded = [cell for cell in row if any(map(str.isalpha, cell))]
    plain = [cell for cell in worded if not any(map(str.isdigit, cell))]
    return plain or worded[:1] or (row if len(row) == 1 and row[0] else [])


def _check_columns(rows: list[list[str]], separator: str) -> None:
    """With no header to say so, several columns might be one name each or parts of one."""
    counted = [[cell for cell in row if name_key(cell) not in _SUFFIXES] for row in rows]
    most = 2 if separator == "," else _MAX_PARTS
    too_wide = next((row for row in counted if len(row) > most), None)
    all_full_names = all(len(row) > 1 and all(" " in cell for cell in row) for row in counted)
    if doubt := too_wide or (all_full_names and next(iter(counted), None)):
        message = _(
            "“{line}” might be one name or several. Put one name on each line, "
            "or add a first line that heads each column of names with “Name”."
        )
        raise RosterError(message.format(line=", ".join(doubt)[:80]))
