"""The usual clue: how many buildings are seen."""

from collections.abc import Sequence

from puzzles.engine.clues.kind import ClueKind
from puzzles.engine.i18n import gettext as _


class CountClue(ClueKind):
    name = "count"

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
