"""A clue that is how many buildings are seen, or the height of the first, or both."""

from collections.abc import Sequence

from puzzles.engine.clues.kind import ClueKind
from puzzles.engine.i18n import gettext as _


class MixedClue(ClueKind):
    name = "mixed"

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
