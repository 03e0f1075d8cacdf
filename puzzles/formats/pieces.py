"""What a finder reports. Finding tells where puzzles lie in a file; reading them comes after."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple


class Piece(NamedTuple):
    """The text of one puzzle."""

    start: int  # the index of its first line
    format: str
    text: str
    title: str = ""
    remark: str = ""  # the words that follow it on its line


class Found(NamedTuple):
    """The pieces that begin at some line, and the index of the line after them."""

    pieces: list[Piece]
    end: int


STRAY = "stray"  # in place of a format's name, for text that is or heads no puzzle

TextLines = Sequence[str]
Finder = Callable[[TextLines, int], Found | None]


def one(format_name: str, lines: TextLines, start: int, end: int) -> Found:
    return Found([Piece(start, format_name, "\n".join(lines[start:end]))], end)


def filled(lines: TextLines, start: int) -> Iterator[int]:
    """The indexes of the lines from `start` on that are not blank."""
    return (index for index in range(start, len(lines)) if not is_blank(lines[index]))


def is_blank(line: str) -> bool:
    """Spreadsheets save an empty row as its separators."""
    return not line.strip(' \t,;"\xa0\u3000\f').strip()
