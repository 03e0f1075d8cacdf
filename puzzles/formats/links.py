"""Puzzles that are one word of a line: links and game IDs. A link is decoded, never fetched."""

import re
from urllib.parse import unquote

from puzzles.engine.i18n import gettext as _
from puzzles.formats import fpuzzles, iss, puzzlink, towers
from puzzles.formats.entry import FormatError
from puzzles.formats.limits import check_count
from puzzles.formats.pieces import STRAY, Found, Piece, TextLines

UNKNOWN = "link"  # in place of a format's name, for a link that holds no puzzle

_RECOGNISERS = {
    "towers": towers.recognises,
    "iss": iss.recognises,
    "fpuzzles": fpuzzles.recognises,
    "puzzlink": puzzlink.recognises,
}
_BREAKS = r"""\s"'`<>()\[\]|;“”‘’«»"""
# A comma parts words, except after a slash: a Towers ID has one before its givens.
_WORD = re.compile(rf"[^{_BREAKS},/]*+/[^{_BREAKS}]*+|[^{_BREAKS},]++")
_HINT = re.compile(r"[/#%?]|N4I")
_ADDRESS = re.compile(r"https?://|www\.|sudokupad\.app/|(?:scl|ctc|scf)N4", re.I)
_ANY_ADDRESS = re.compile(r"(?:https?://|www\.)\S*+", re.I)
_DRAWING = re.compile(r"penpa|[?#&]m=(?:edit|solve)|(?:^|[/=])(?:scl|ctc|scf)[\w+/%]{20}", re.I)
_SHORT = re.compile(r"sudokupad|crackingthecryptic|f-puzzles|tinyurl", re.I)
_REDIRECT = re.compile(r"[?&]\w++=(https?%3A[^&]*+)", re.I)
_MORE_ITEMS = re.compile(r"(?:\s++(?:\.[A-Z~]|[^\s/]*~)\S*+)++")  # ISS ignores spaces
# What is left of a link that has lost its start.
_FRAGMENT = re.compile(
    r"""
    [3-9]/[3-9]/(?:[1-9]*+[g-z]|[1-9]{9})       # puzz.link's size and body
    | (?:[0-9][a-z_]{1,3}+[0-9]{0,8}?){3}[0-9]  # numbers between runs of blanks
    | N4I[\w+/]{9}                              # compressed JSON
    """,
    re.VERBOSE,
)
_NEARBY = 200
_CREDIT = re.compile(r"\W*+(?:source|author|title)\s*+:|\s*+(?:#\s|//)", re.I)


def find(lines: TextLines, start: int) -> Found | None:
    line = lines[start]
    if not _HINT.search(line):
        return None
    pieces: list[Piece] = []
    unknown = ""
    for match in _WORD.finditer(line):
        word = match[0]
        if not _HINT.search(word):
            continue
        if redirect := _REDIRECT.search(word):  # as mail and social sites wrap a link
            word = unquote(redirect[1])
        if name := next((name for name, test in _RECOGNISERS.items() if test(word)), None):
            title = "" if pieces else line[: match.start()].strip(" \t\"'`<>([])|,;:-*•“‘«")
            if name == "towers":
                nearby = line[max(0, match.start() - _NEARBY) : match.end() + _NEARBY]
                word = towers.with_givens(word, _WORD.findall(nearby))
                title = "" if word.endswith(f",{title}") else title
            elif name == "iss" and (rest := _MORE_ITEMS.match(line, match.end())):
                word += rest[0]
            remark = line[match.end() : match.end() + _NEARBY]
            pieces.append(Piece(start, name, word, title, _ANY_ADDRESS.sub("", remark)))
            check_count(len(pieces))
        elif _ADDRESS.match(word):
            unknown = unknown or word
        elif pieces and "/" in word and has_fragment(word):
            pieces.append(Piece(start, STRAY, word))
    if _CREDIT.match(line) and not (pieces and line.lstrip().startswith(("#", "//"))):
        return None
    if not pieces and unknown and (line.strip(' \t"<>,;') == unknown or _is_known_site(unknown)):
        pieces.append(Piece(start, UNKNOWN, unknown))
    # Markdown may give a link as its own label.
    return (
        Found(list({piece.text: piece for piece in pieces}.values()), start + 1) if pieces else None
    )


def has_fragment(line: str) -> bool:
    return bool(_FRAGMENT.search(_ANY_ADDRESS.sub("", line)))


def _is_known_site(link: str) -> bool:
    return bool(_DRAWING.search(link) or _SHORT.search(link))


def refusal(link: str) -> FormatError:
    if _DRAWING.search(link):
        cause = _("This link holds a drawing of a puzzle, not its clues and rules.")
    elif _SHORT.search(link):
        cause = _("This short link only names a puzzle that is kept on another site.")
    else:
        cause = _("This link holds no puzzle, and links are never fetched.")
    remedy = _("Paste a puzz.link, Towers or long f-puzzles link, or type the grid as text.")
    return FormatError(f"{cause} {remedy}")
