"""A clue that adds up the heights that are seen."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from puzzles.engine.clues.kind import ClueKind, Demand
from puzzles.engine.i18n import gettext as _


class SumClue(ClueKind):
    name = "sum"
    opening = "sum-allows"
    demanding = "too-close"
    counting = "adding-up"

    def readings(self, seen: Sequence[int]) -> tuple[int, ...]:
        return (sum(seen),)

    def rule(self) -> str:
        return _("a clue adds up the heights that it sees, and taller ones hide shorter ones")

    def missed(self) -> str:
        return _("{clue} wants a sum of {wanted} and sees a sum of {0}")

    def progress(self, *, full: bool) -> str:
        if full:
            return _("Wants a sum of {wanted}, sees {0}.")
        return _("Wants a sum of {wanted}, sees {0} so far.")

    def demands(self, clue: int, tallest: int, parks: int) -> Iterator[Demand]:
        """Too close: few cells are in front of a tall building, so few shorter ones are seen.

        At best those cells hold the heights just below it. If the sum falls short even then, the
        building cannot stand there.
        """
        for depth, height in combinations(range(1, tallest + 1), 2):
            if sum(range(height - depth, tallest + 1)) < clue:
                yield Demand((depth, height))

    def demand_sentences(self, *, is_met: bool) -> list[str]:
        return [
            _("With the {height} in {cell}, {clue} could at best see the {best}."),
            self.tally(is_met=False),
        ]

    def lead_in(self) -> str:
        return _("Add up from {clue}.")

    def tally(self, *, is_met: bool) -> str:
        if is_met:
            return _("That adds up to {0}, as the clue asks.")
        return _("That adds up to {0}, but the clue is {wanted}.")

    def way_name(self, seen: Sequence[int]) -> str:
        return "+".join(map(str, seen))
