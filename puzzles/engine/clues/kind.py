"""What a kind of clue must say. The solvers, the rule check and the browser all work from this."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache

Sight = int
"""The heights that a clue sees, with bit h - 1 for height h. They rise, so that is their order."""


class ClueKind(ABC):
    """In its texts, `{0}` and `{1}` stand for a line's readings, and `{wanted}` for the clue."""

    name: str  # in Puzzle JSON

    @abstractmethod
    def readings(self, seen: Sequence[int]) -> tuple[int, ...]:
        """The numbers that are true of a line in which these heights are seen, nearest first."""

    @abstractmethod
    def rule(self) -> str:
        """The rule, as a clause that can follow a semicolon."""

    @abstractmethod
    def missed(self) -> str:
        """A clause for a full line that does not meet `{clue}`."""

    @abstractmethod
    def progress(self, *, full: bool) -> str:
        """A sentence for a player who looks along the line."""


def heights_in(sight: Sight) -> tuple[int, ...]:
    return tuple(bit + 1 for bit in range(sight.bit_length()) if sight >> bit & 1)


@cache
def sights_by_clue(kind: ClueKind, tallest: int) -> dict[int, frozenset[Sight]]:
    """Each number that a clue can be, with what it may see. The tallest is always seen."""
    found: dict[int, set[Sight]] = {}
    for sight in range(1 << tallest - 1, 1 << tallest):
        for reading in kind.readings(heights_in(sight)):
            found.setdefault(reading, set()).add(sight)
    return {clue: frozenset(found[clue]) for clue in sorted(found)}
