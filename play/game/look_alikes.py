"""Which names look alike, by Unicode's table of confusable characters (UTS #39)."""

import unicodedata
from functools import cache


def skeleton(name: str) -> str:
    """Equal for names that look alike, such as Paul, PauI, and Pаul with a Cyrillic а.

    Capitals make no difference to a name, and I passes for l, so i and l count as one letter.
    """
    shapes = _shapes(_shapes(name).casefold()).casefold()
    return shapes.replace("i", "l").replace("l\N{COMBINING DOT ABOVE}", "l")


def _shapes(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFKD", text).translate(_table()))


@cache
def _table() -> dict[int, str]:
    """From each character to the one that stands for all that look like it."""
    from confusable_homoglyphs.confusables import confusables_data  # a megabyte to parse

    # The library links both ways: the one that stands for a set has all the others, and each of
    # those has only it. It wraps right-to-left characters in marks of direction.
    mark = "\N{LEFT-TO-RIGHT MARK}"
    links = {
        text.strip(mark): [other["c"].strip(mark) for other in others]
        for text, others in confusables_data.items()
    }

    def standing(text: str) -> tuple[int, int, str]:
        return -len(links[text]), -len(text), text

    table = {ord(text): min(text, *links[text], key=standing) for text in links if len(text) == 1}
    return table | dict.fromkeys(map(ord, "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"), "")
