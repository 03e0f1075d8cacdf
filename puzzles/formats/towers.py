"""`towers`: a game ID of Simon Tatham's Towers, bare, in a link or in a saved game."""

import re
from string import ascii_lowercase
from urllib.parse import unquote

from puzzles.engine.i18n import gettext as _
from puzzles.engine.ruleset import check_shape
from puzzles.formats import values
from puzzles.formats.draft import Draft
from puzzles.formats.entry import Entry, FormatError
from puzzles.formats.pieces import Found, TextLines, filled, one

_BARE = re.compile(r"#?[0-9]++(?:d[a-z])?(?::[0-9]*+/|#[0-9]{4})")
_GAME = re.compile(r"([0-9]++)(?:d[ehxu])?([:#])(.*)")
# puzzle-skyscrapers.com calls an ID without its size a task.
_TASK = re.compile(r"(?=/*+[0-9])[0-9]?(?:/[0-9]?){11,}+(?:[,.]|$)")
_SAVED = re.compile(r"\s*+([A-Z]++)\s*+:([0-9]{1,9}):(.*)")
_GIVENS = re.compile(r"(?=.*[1-9])(?:[a-z_]|[1-9](?![0-9])){2,200}")


def recognises(word: str) -> bool:
    return "towers.html" in word or bool(_BARE.match(unquote(word[:60])) or _TASK.match(word))


def find_saved(lines: TextLines, start: int) -> Found | None:
    if not lines[start].lstrip().startswith("SAVEFILE:"):
        return None
    end = start + 1
    for index in filled(lines, end):
        if not (record := _SAVED.match(lines[index])) or record[1] == "SAVEFILE":
            break
        end = index + 1
    return one("towers", lines, start, end)


def _id_of_saved(text: str) -> str:
    records = {record[1]: record for record in map(_SAVED.match, text.split("\n")) if record}
    saved = {key: record[3].strip() for key, record in records.items()}
    if saved.get("GAME", "Towers") != "Towers":
        raise values.other_rules([saved["GAME"]])
    if not {"GAME", "PARAMS", "DESC"} <= set(saved) or len(saved["DESC"]) < int(records["DESC"][2]):
        raise FormatError(_("This saved game is cut off before the end of its puzzle."))
    # CPARAMS belongs to the game in play. PARAMS may already be set for the next one.
    return f"{saved.get('CPARAMS', saved['PARAMS'])}:{saved['DESC']}"


def _id_of_task(task: str) -> str:
    return f"{values.size_of(task.partition(',')[0].count('/') + 1)}:{task}"


def with_givens(word: str, others: list[str]) -> str:
    """An ID with its givens, where a spreadsheet has split them off at the comma."""
    word = word.rstrip(",")
    game = unquote(word).rpartition(":")[2]
    size = (game.count("/") + 1) // 4
    if "," not in game:
        for other in filter(_GIVENS.fullmatch, others):
            if len(_givens(other)) == size**2:
                return f"{word},{other}"
    return word


def read(text: str) -> Draft:
    if text.lstrip().startswith("SAVEFILE:"):
        text = _id_of_saved(text)
    elif _TASK.match(text):
        text = _id_of_task(text)
    elif "towers.html" in text or text.startswith("#"):
        text = text.partition("#")[2]
    game = _GAME.fullmatch(re.split(r"[?&]", unquote(text))[0].rstrip(".,"))
    if not game:
        raise FormatError(_("This holds no Towers game ID. In Towers, copy the link “by game ID”."))
    if game[2] == "#":
        raise FormatError(
            _(
                "This is a random seed, which makes different puzzles in different versions of "
                "Towers. Paste the game ID instead."
            )
        )
    size = values.number(game[1])
    check_shape(size)
    edge, comma, cells = game[3].partition(",")
    cells = cells.partition(",")[0]  # what follows is a spreadsheet's next column
    fields = edge.split("/")
    values.check_slots(len(fields), size)
    clues = [_height(field) if field else 0 for field in fields]
    return Draft(size, clues, _givens(cells) if comma else None)


def _height(text: str) -> int:
    if height := values.number(text):
        return height
    raise FormatError(_("A Towers game ID has no 0: a blank is left out."))


def _givens(text: str) -> list[int]:
    givens = []
    for token in re.findall(r"[0-9]+|[^_]", text):
        if token in ascii_lowercase:
            givens += [0] * (ascii_lowercase.index(token) + 1)
        else:
            givens.append(_height(token))
    return givens


def write(entry: Entry) -> str:
    puzzle = entry.puzzle
    game = f"{puzzle.size}:" + "/".join(str(clue or "") for clue in puzzle.clues)
    if any(puzzle.givens):
        game += "," + values.run_lengths(puzzle.givens, ascii_lowercase, between="_")
    return game
