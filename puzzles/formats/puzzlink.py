"""`puzzlink`: a link to puzz.link, pzv.jp or a site like them."""

import re
from urllib.parse import unquote

from puzzles.engine.i18n import gettext as _
from puzzles.formats import values
from puzzles.formats.draft import Draft
from puzzles.formats.entry import Entry, FormatError

TYPES = ("skyscrapers", "skyscraper", "building")

_BLANKS = "ghijklmnopqrstuvwxyz"
_OURS = re.compile(rf"(?:^|[?&])(?:{'|'.join(TYPES)})(?:_edit|_play)?/([^&#?,]*)", re.I)
_ANY_TYPE = re.compile(r"[?&]([a-z][\w-]*+)/(?:[a-z][^/?&]*+/)?[0-9]++/[0-9]++/")


def recognises(word: str) -> bool:
    link = unquote(word)
    return bool(_OURS.search(link) or _ANY_TYPE.search(link))


def read(text: str) -> Draft:
    link = unquote(text)
    ours = _OURS.search(link)
    if not ours:
        raise values.other_rules(_ANY_TYPE.findall(link))
    # Sites that add tracking parameters rewrite the query as a key with an empty value.
    segments = ours[1].removesuffix("=").removesuffix("/").split("/")
    if variants := [segment for segment in segments if segment.startswith("v:")]:
        raise values.other_rules(variants)
    if not segments[0].isdigit():
        del segments[0]  # a flag for display
    if len(segments) != 3:
        raise FormatError(_("A puzz.link address ends in columns/rows/clues, and this does not."))
    size = values.square(values.number(segments[1]), values.number(segments[0]))
    clues, rest = _slots(segments[2], 4 * size)
    givens = None
    if rest.removesuffix("."):  # after a whole body, a full stop ends the sentence around it
        givens, rest = _slots(rest, size * size)
    if rest.removesuffix("."):
        message = _("The link goes on after its last cell, with {text}.")
        raise FormatError(message.format(text=values.quoted(rest)))
    return Draft(size, clues, givens)


def _slots(body: str, count: int) -> tuple[list[int], str]:
    """The first `count` slots of a body, and the rest of it."""
    slots: list[int] = []
    for position, character in enumerate(body, 1):
        if character in _BLANKS:
            slots += [0] * (_BLANKS.index(character) + 1)
        elif character in "123456789":
            slots.append(int(character))
        elif character == ".":
            raise FormatError(_("Question marks in place of numbers are not played here."))
        else:
            message = _("The link holds {text}, which is no number from 1 to 9 and no blank.")
            raise FormatError(message.format(text=values.quoted(character)))
        if len(slots) == count:
            return slots, body[position:]
        if len(slots) > count:
            raise FormatError(_("A run of blanks in the link goes past the last clue or cell."))
    message = _("The link is cut off: it fills {found} of {wanted} slots.")
    raise FormatError(message.format(found=len(slots), wanted=count))


def write(entry: Entry) -> str:
    puzzle = entry.puzzle
    body = values.run_lengths(puzzle.clues, _BLANKS)
    if any(puzzle.givens):
        body += values.run_lengths(puzzle.givens, _BLANKS)
    return f"https://puzz.link/p?skyscrapers/{puzzle.size}/{puzzle.size}/{body}"
