"""A clue that is how many buildings are seen, or the height of the first, or both."""

from collections.abc import Collection, Iterator, Sequence

from puzzles.engine.clues.kind import ClueKind, Demand
from puzzles.engine.count_range import count_range
from puzzles.engine.count_reasons import spell_count
from puzzles.engine.i18n import gettext as _
from puzzles.engine.reasons import Cells, DepthReason, Spelled
from puzzles.engine.ways import possible_firsts


class MixedClue(ClueKind):
    name = "mixed"
    demanding = "which-reading"
    counting = "neither-reading"
    lists_ways = False

    def readings(self, seen: Sequence[int]) -> tuple[int, ...]:
        return (len(seen), seen[0] if seen else 0)

    def rule(self) -> str:
        return _("a clue is how many buildings it sees, or the height of the first, or both")

    def missed(self) -> str:
        return _("{clue} is {wanted}, but it sees {0} and its first building is {1}")

    def progress(self, *, full: bool) -> str:
        if full:
            return _("Wants to see {wanted}, or {wanted} first. It sees {0}, and {1} is first.")
        return _("Wants to see {wanted}, or {wanted} first. It sees {0} so far.")

    def cannot_be_met(self, clue: int, cells: Cells, parks: int) -> bool:
        """Neither reading: the first building cannot be that high, and the count fails too."""
        can_be_first = possible_firsts(cells, parks) >> clue - 1 & 1
        return not can_be_first and clue not in count_range(cells, parks)

    def why_not(
        self, clue: int, cells: Cells, parks: int, blanks: Collection[int]
    ) -> Spelled | None:
        count = self.cannot_be_met(clue, cells, parks) and spell_count(cells, parks, blanks, clue)
        return (count[0], [DepthReason("not-first", (), (clue,)), *count[1]]) if count else None

    def lead_in(self) -> str:
        return _("The first building cannot be {wanted}, so {clue} must be a count.")

    def demands(self, clue: int, tallest: int, parks: int) -> Iterator[Demand]:
        """Which reading: a building is too close for the clue to be a count.

        Then the clue is the height of the first building. So the nearest cell has no other height,
        and if the first building cannot have that height, the tall one cannot stand there.
        """
        others = tuple((0, height) for height in range(1, tallest + 1) if height != clue)
        first = tuple((depth, clue) for depth in range(parks + 1))
        for depth in range(1, clue):
            for height in range(tallest - clue + 2 + depth, tallest + 1):
                yield Demand((depth, height), others, first)

    def demand_sentences(self, *, is_met: bool) -> list[str]:
        demand = _(
            "With the {height} in {cell}, {clue} can see at most {0} buildings. Its {wanted} is "
            "then not a count, and must be the height of the first building."
        )
        return [demand] if is_met else [demand, _("But the first building cannot be {wanted}.")]

    def tally(self, *, is_met: bool) -> str:
        if is_met:
            return _(
                "The count is {0} and the first height is {1}, which suits a clue of {wanted}."
            )
        return _("The count is {0} and the first height is {1}, but the clue is {wanted}.")
