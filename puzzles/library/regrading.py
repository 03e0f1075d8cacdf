"""Bringing stored puzzles up to date after a release has changed the ladder.

Each puzzle is graded outside any transaction, and written only if it is still as it was read. So
the work can stop at any moment, or run in two processes. Games, solves and dailies are not touched.
"""

import time

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from puzzles.engine.arguing import is_argued
from puzzles.engine.ladder import VERSION, grade
from puzzles.models import Change, Puzzle, Shelf, labels
from puzzles.models.puzzle import LIBRARY
from puzzles.workers import priority

BATCH_SIZE = 100
BATCH_SECONDS = 1.0  # the rest of the schedule waits for a batch


def outdated() -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(rating_version__lt=VERSION).exclude(solution="")


def regrade_all() -> int:
    """Returns how many puzzles were regraded."""
    regraded = regrade_batch()
    while outdated().exists():
        regraded += regrade_batch()
    return regraded


def regrade_batch() -> int:
    """Work through the newest outdated puzzles for a moment, and return how many were regraded."""
    _reopen_shelves()
    regraded, deadline = 0, time.monotonic() + BATCH_SECONDS
    for puzzle in outdated().order_by("-rating_version", "-pk")[:BATCH_SIZE]:
        if puzzle.status == Puzzle.Status.STOCK:
            _discard(puzzle)
        else:
            regraded += _write(puzzle, priority.run_at_low_priority(_new_columns, puzzle))
        if time.monotonic() > deadline:
            break
    return regraded


def _reopen_shelves() -> None:
    """A shelf on which the old generator found nothing new gets another chance, once."""
    old = Shelf.objects.filter(rating_version__lt=VERSION)
    for pk in old.values_list("pk", flat=True):  # one at a time, as dealing locks them in any order
        old.filter(pk=pk).update(repeats=0, rating_version=VERSION)


@transaction.atomic
def _discard(puzzle: Puzzle) -> None:
    """Old stock is neither dealt nor counted, so the generator is already replacing it."""
    unplayed = outdated().filter(pk=puzzle.pk, status=Puzzle.Status.STOCK)
    if locked := unplayed.select_for_update().first():
        locked.delete()


def _new_columns(puzzle: Puzzle) -> dict[str, object]:
    rating = grade(puzzle.value)
    was_dealt = puzzle.origin == Puzzle.Origin.GENERATED and puzzle.status not in LIBRARY
    withdrawn = was_dealt and not (
        rating.level and is_argued(puzzle.value, rating.level, puzzle.solution_grid)
    )
    return {**Puzzle.rating_fields(rating), "withdrawn": withdrawn}


@transaction.atomic
def _write(puzzle: Puzzle, columns: dict[str, object]) -> bool:
    """Returns False if another process has regraded the puzzle, or a curator has edited it."""
    if not outdated().filter(pk=puzzle.pk).update(**columns):
        return False
    if puzzle.status in LIBRARY and columns["level"] != puzzle.level:
        old, new = (
            labels.LEVELS.get(str(level), labels.PAST_THE_LADDER)
            for level in (puzzle.level, columns["level"])
        )
        note = _("Regraded from “{old}” to “{new}” by a new version of the ladder.")
        Change.objects.create(puzzle=puzzle, note=note.format(old=old, new=new))
    return True
