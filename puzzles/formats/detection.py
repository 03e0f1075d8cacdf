"""Divide a file into puzzles, each with its format and the words above it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzles.engine.i18n import gettext as _
from puzzles.formats import (
    answers,
    fields,
    headings,
    iss,
    janko,
    labelled,
    layouts,
    links,
    lists,
    objects,
    puzzlekit,
    pzprv3,
    regions,
    text,
    towers,
)
from puzzles.formats.entry import FormatError
from puzzles.formats.limits import MAX_NOTES, MAX_PUZZLE_LENGTH
from puzzles.formats.pieces import STRAY, Finder, Found, Piece, TextLines, is_blank, one

# Remains of a puzzle. A date or a serial number in a title matches none of them.
_DATA = re.compile(
    r"""
    ~                                                           # an item of `iss`
    | (?:[0-9]/++){4}                                           # clues between slashes
    | (?<!\S)(?:[0-9._-][\s,;|]++){5}[0-9._-](?!\S)             # a long row among words
    | ^(?=.*[0-9])(?:[0-9._-][\s,;|]++){2,}+[0-9._-]?$          # a short row by itself
    | ^(?=.*[1-9])(?=.*[*?]|.*[._-]{2}|[._-])[0-9*?._-]{6,}+$   # a row without spaces
    | ^(?=.*[1-9])(?=.*[*?].*[*?])[0-9*?._-]{5}$                # the same, of a 3×3
    | ^[0-9]{12,}+$                                             # clues without spaces
    """,
    re.VERBOSE,
)

# Those with a sure sign come first. Any rows of numbers that are left are a grid of text.
_FINDERS: tuple[Finder, ...] = (
    objects.find,
    pzprv3.find,
    towers.find_saved,
    janko.find,
    iss.find,
    links.find,
    labelled.find,
    regions.find,
    layouts.find_smallest,
    answers.find,
    layouts.find_markdown,
    layouts.find_unspaced,
    layouts.find_copied,
    puzzlekit.find,
    lists.find,
    text.find,
)


class Part(NamedTuple):
    piece: Piece
    heading: list[str]
    regions: str = ""  # the text of its map


def parts(lines: TextLines) -> Iterator[Part]:
    """A map of regions joins the puzzle above it, unless it is headed or set against the next."""
    last = None
    for part in _pieces(lines):
        if last and last.piece.format in regions.MAPS and _lacks_map(part):
            last = Part(part.piece, last.heading + part.heading, last.piece.text)
        elif last and part.piece.format == regions.MAP and not part.heading and _lacks_map(last):
            last = last._replace(regions=part.piece.text)
        else:
            if last:
                yield last
            last = part
    if last:
        yield last


def _lacks_map(part: Part) -> bool:
    return not part.regions and part.piece.format not in (*regions.MAPS, answers.ANSWER, STRAY)


def _pieces(lines: TextLines) -> Iterator[Part]:
    words: list[int] = []  # the lines since the last puzzle that hold none
    index = notes = 0
    plain_end = -1  # where the last puzzle ended, if it had no heading
    while index < len(lines):
        line = lines[index]
        if _is_filler(line):
            index += 1
        elif found := _find(lines, index):
            if found.pieces:
                is_drawn = found.pieces[0].format in ("text", *regions.MAPS)
                # Words squeezed into a list of untitled puzzles are more likely a broken one.
                if words and words[0] == plain_end and not is_drawn:
                    yield from _strays(lines, words)
                    words = [word for word in words if headings.is_marked(lines[word])]
                heading = [lines[word] for word in words]
                plain_end, words = -1 if words else found.end, []
                for piece in found.pieces:
                    yield Part(piece, [piece.title, *heading] if piece.title else heading)
                    heading = []
            index = found.end
        else:
            if _is_debris(line):
                yield from _strays(lines, [index])
                if holds_data(line):  # the words above were this broken puzzle's title
                    words = []
            else:
                words.append(index)
            index, notes = index + 1, notes + 1
            if notes > MAX_NOTES:
                message = _("More than {limit:,} lines of the file hold no puzzle.")
                raise FormatError(message.format(limit=MAX_NOTES))
    yield from _strays(lines, words)


def _find(lines: TextLines, index: int) -> Found | None:
    if is_blank(lines[index]):  # only a spreadsheet's grid can begin with an empty row
        following = next((i for i in range(index, len(lines)) if not is_blank(lines[i])), None)
        if following is None:
            return Found([], len(lines))
        found = _find(lines, following)
        if found and found.pieces and found.pieces[0].format == "text":
            first = following
            while first > index and not _is_filler(lines[first - 1]):
                first -= 1
            return text.find(lines, first)
        return Found([], following)
    if len(lines[index]) > MAX_PUZZLE_LENGTH:  # only JSON puts a whole library on one line
        return objects.find(lines, index) or one(STRAY, lines, index, index + 1)
    if headings.is_marked(lines[index]):
        return links.find(lines, index)
    return next((found for finder in _FINDERS if (found := finder(lines, index))), None)


def _is_filler(line: str) -> bool:
    if is_blank(line):
        return sum(map(line.count, ",;\t")) < 3
    return line.strip(" \t]});,") == "" or line.strip() == "[]" or fields.is_rule(line)


def _is_debris(line: str) -> bool:
    """Whether a line is too unlike words to be a title: what is left of a puzzle, most likely."""
    return not headings.is_marked(line) and (
        line.count("/") > 3 or '":' in line or holds_data(line)
    )


def holds_data(line: str) -> bool:
    """Whether a line that no format claims has clues or cells in it all the same."""
    line = line.strip()[:1000]
    return bool(_DATA.search(line)) or links.has_fragment(line)


def _strays(lines: TextLines, indexes: list[int]) -> Iterator[Part]:
    unmarked = [index for index in indexes if not headings.is_marked(lines[index])]
    if unmarked:
        yield Part(Piece(unmarked[0], STRAY, lines[unmarked[0]]), [])
