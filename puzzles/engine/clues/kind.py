"""What a kind of clue must say. The solvers, the rule check and the browser all work from this."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from puzzles.engine.i18n import gettext as _
from puzzles.engine.reasons import Cells, Spelled
from puzzles.engine.ways import Sight, heights_in, no_way_fits, spell_ways

Placing = tuple[int, int]
"""A depth from the clue, counted from 0, and a symbol."""


class Demand(NamedTuple):
    """What a clue asks of the rest of its line, if a tall building stands close to it."""

    building: Placing
    forbids: tuple[Placing, ...] = ()  # all of these
    needs: tuple[Placing, ...] = ()  # one of these. With none, the building cannot stand there


class ClueKind(ABC):
    """A kind needs only its `name` and the abstract methods. Grading and hints follow from those.

    The other members are for a kind that has plainer arguments, or words, of its own. In all the
    texts, `{0}` and `{1}` stand for a line's readings, and `{wanted}` for the clue.
    """

    name: str  # in Puzzle JSON

    # The names of the techniques under which its arguments are taught.
    opening = "next-building"  # what the first blank from the clue can be
    demanding: str | None = None  # its `demands`
    counting = "counting"  # a supposed height, after which it `cannot_be_met`

    lists_ways = True
    """Whether a reader is helped by a list of the sets of heights that the clue may see."""

    @abstractmethod
    def readings(self, seen: Sequence[int]) -> tuple[int, ...]:
        """The numbers that are true of a line in which these heights are seen, nearest first.

        A line that is still being filled may show none.
        """

    @abstractmethod
    def rule(self) -> str:
        """The rule, as a clause that can follow a semicolon."""

    @abstractmethod
    def missed(self) -> str:
        """A clause for a full line that does not meet `{clue}`."""

    @abstractmethod
    def progress(self, *, full: bool) -> str:
        """A sentence for a player who looks along the line."""

    def cannot_be_met(self, clue: int, cells: Cells, parks: int) -> bool:
        """Whether an argument shows that. It must still do so when candidates are taken away."""
        return no_way_fits(cells, parks, sights_by_clue(self, len(cells) - parks).get(clue, ()))

    def why_not(
        self, clue: int, cells: Cells, parks: int, blanks: Collection[int]
    ) -> Spelled | None:
        """That argument spelled out, or None if there is none."""
        sights = sights_by_clue(self, len(cells) - parks).get(clue, ())
        return spell_ways(cells, parks, sights, clue, self.readings)

    def demands(self, clue: int, tallest: int, parks: int) -> Iterable[Demand]:
        return ()

    def demand_sentences(self, *, is_met: bool) -> list[str]:
        """Why `{height}` in `{cell}` makes a demand, and unless it `is_met`, why that fails.

        `{best}` is the most that `{clue}` could then see, and the readings are those of that.
        """
        return []

    def lead_in(self) -> str:
        """The sentence before the reasons why `{clue}` cannot be met."""
        return _("Look from {clue}.")

    def tally(self, *, is_met: bool) -> str:
        """A sentence that follows a list of the heights that are seen."""
        if is_met:
            return _("That makes {wanted}, as the clue asks.")
        return _("That makes {0}, but the clue is {wanted}.")

    def way_name(self, seen: Sequence[int]) -> str:
        return "-".join(map(str, seen))


@cache
def sights_by_clue(kind: ClueKind, tallest: int) -> dict[int, frozenset[Sight]]:
    """Each number that a clue can be, with what it may see. The tallest is always seen."""
    found: dict[int, set[Sight]] = {}
    for sight in range(1 << tallest - 1, 1 << tallest):
        for reading in kind.readings(heights_in(sight)):
            found.setdefault(reading, set()).add(sight)
    return {clue: frozenset(found[clue]) for clue in sorted(found)}
