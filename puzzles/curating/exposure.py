"""Changes that would give away a puzzle that a closed collection keeps."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from puzzles.curating.changes import name_of
from puzzles.curating.importing import entry_of
from puzzles.engine import puzzle as engine
from puzzles.engine.symmetry import orientations
from puzzles.library import access
from puzzles.library.near_copies import numbers_of
from puzzles.models import Audience, Collection, Finding, Placement, Puzzle
from puzzles.models.puzzle import digits


@dataclass(frozen=True, slots=True)
class ClosedPuzzle:
    puzzle: Puzzle
    collections: list[Collection]  # none of them is open to everyone

    @property
    def warning(self) -> str:
        """For a near-copy of it."""
        message = _("It is a near-copy of {name}, which is kept for {audience}.")
        audience = access.audience_name(self.collections)
        return message.format(name=name_of(self.puzzle), audience=audience)

    def admits(self, audience: str, group_id: int | None) -> bool:
        """Whether all of an audience may play it already."""
        return audience != Audience.EVERYONE and any(
            home.group_id in (None, group_id) for home in self.collections
        )


class NearCopies:
    """Finds the closed puzzle that another puzzle would give away.

    A near-copy has the same solution, in some orientation, and shares at least half of the clues
    and givens of whichever has fewer. Unrelated small puzzles often share just a solution.
    Its rules may differ: adding diagonals to a copy does not hide the answer.
    """

    def __init__(self) -> None:
        in_the_open = Placement.objects.filter(collection__audience=Audience.EVERYONE)
        kept = Placement.objects.exclude(puzzle__in=in_the_open.values("puzzle"))
        collections = Collection.objects.select_related("group").in_bulk()
        homes: dict[Puzzle, list[Collection]] = defaultdict(list)
        for placement in kept.select_related("puzzle"):
            homes[placement.puzzle].append(collections[placement.collection_id])
        self._by_solution: dict[str, list[ClosedPuzzle]] = defaultdict(list)
        for puzzle, its_homes in homes.items():
            self._by_solution[puzzle.solution].append(ClosedPuzzle(puzzle, its_homes))

    def __bool__(self) -> bool:
        """Whether any puzzle is closed at all."""
        return bool(self._by_solution)

    def given_away_by(self, puzzle: Puzzle) -> ClosedPuzzle | None:
        """A closed original, if publishing this puzzle would show it to more players."""
        for original in self.originals(puzzle.value, puzzle.solution) if self else ():
            homes = puzzle.placements.values_list("collection__audience", "collection__group")
            if not (homes and all(original.admits(*each) for each in homes)):
                return original
        return None

    def original_of(self, finding: Finding) -> ClosedPuzzle | None:
        """The closed puzzle that a new one in an import would give away."""
        if not self or finding.verdict not in (Finding.Verdict.UNIQUE, Finding.Verdict.PAST):
            return None
        return next(self.originals(entry_of(finding).puzzle, finding.rating["solution"]), None)

    def originals(self, value: engine.Puzzle, solution: str) -> Iterator[ClosedPuzzle]:
        if not solution:
            return
        solved = replace(value, givens=tuple(map(int, solution)))
        for turned, turned_solved in zip(orientations(value), orientations(solved), strict=True):
            for closed in self._by_solution.get(digits(turned_solved.givens), ()):
                other = closed.puzzle.value
                if other.parks == value.parks and _mostly_alike(turned, other):
                    yield closed


def _mostly_alike(first: engine.Puzzle, second: engine.Puzzle) -> bool:
    ours, theirs = numbers_of(first), numbers_of(second)
    return 2 * len(ours & theirs) >= min(len(ours), len(theirs))


def opened_by_removing(placement: Placement) -> bool:
    """A puzzle that is in no collection is open to everyone."""
    is_last = not placement.puzzle.placements.exclude(pk=placement.pk).exists()
    return is_last and placement.collection.audience != Audience.EVERYONE


def count_opened_by(collection: Collection) -> int:
    """How many puzzles of closed collections are open to everyone through this one."""
    if collection.audience != Audience.EVERYONE:
        return 0
    closed = Placement.objects.exclude(collection__audience=Audience.EVERYONE)
    return collection.placements.filter(puzzle__in=closed.values("puzzle")).count()
