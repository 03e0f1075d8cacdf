"""A clue that adds up the heights that are seen."""

from collections.abc import Sequence

from puzzles.engine.clues.kind import ClueKind
from puzzles.engine.i18n import gettext as _


class SumClue(ClueKind):
    name = "sum"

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
