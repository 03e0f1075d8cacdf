"""The usual clue: how many buildings are seen."""

from collections.abc import Collection, Iterator, Sequence

from puzzles.engine.clues.kind import ClueKind, Demand
from puzzles.engine.count_range import count_range
from puzzles.engine.count_reasons import spell_count
from puzzles.engine.i18n import gettext as _
from puzzles.engine.reasons import Cells, Spelled


class CountClue(ClueKind):
    name = "count"
    demanding = "no-room-for-park"
    lists_ways = False

    def readings(self, seen: Sequence[int]) -> tuple[int, ...]:
        return (len(seen),)

    def rule(self) -> str:
        return _("a clue counts the buildings that it sees, and taller ones hide shorter ones")

    def missed(self) -> str:
        return _("{clue} wants {wanted} and sees {0}")

    def progress(self, *, full: bool) -> str:
        if full:
            return _("Wants {wanted}, sees {0}.")
        return _("Wants {wanted}, sees {0} so far.")

    def cannot_be_met(self, clue: int, cells: Cells, parks: int) -> bool:
        return clue not in count_range(cells, parks)

    def why_not(
        self, clue: int, cells: Cells, parks: int, blanks: Collection[int]
    ) -> Spelled | None:
        return spell_count(cells, parks, blanks, clue)

    def lead_in(self) -> str:
        return _("Count from {clue}.")

    def tally(self, *, is_met: bool) -> str:
        if is_met:
            return _("The count is {wanted}, as the clue asks.")
        return _("The count is {0}, but the clue is {wanted}.")

    def demands(self, clue: int, tallest: int, parks: int) -> Iterator[Demand]:
        """No room for a park: a building stands as close as the count allows.

        The clue then has to see a building in every cell in front of it. So none of those cells is
        a park, and the line's park lies behind it.
        """
        park, size = tallest + 1, tallest + parks
        for depth in range(1, clue if parks else 0):
            in_front = tuple((at, park) for at in range(depth))
            behind = tuple((at, park) for at in range(depth + 1, size))
            yield Demand((depth, tallest - clue + 1 + depth), in_front, behind)

    def demand_sentences(self, *, is_met: bool) -> list[str]:
        demand = _(
            "With the {height} in {cell}, {clue} can see {wanted} buildings only if every cell in "
            "front of the {height} shows one. That leaves no room there for a park."
        )
        return [demand] if is_met else [demand, _("But no cell further back can be a park.")]
