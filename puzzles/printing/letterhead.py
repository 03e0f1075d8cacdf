"""Whose name, logo and colour a PDF carries. A site installs its own."""

from typing import NamedTuple


class Letterhead(NamedTuple):
    name: str = ""
    logo: bytes = b""  # a square PNG
    accent: tuple[int, int, int] = (77, 48, 196)


current = Letterhead()


def install(letterhead: Letterhead) -> None:
    global current
    current = letterhead
