from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """A note is worth knowing, but leaves the site working."""

    verdict: Literal["ok", "note", "FAIL"]
    text: str
