"""Closing a set, exactly once, however many workers run or restart."""

from django.db import transaction
from django.utils import timezone

from play.models import PuzzleSet, SetPuzzle
from puzzles.library import embargo


def close_due() -> None:
    """A clock that was given back an outage's time can outlast the window, and is waited for."""
    due = PuzzleSet.objects.filter(published=True, closed_at=None, closes_at__lte=timezone.now())
    for pk in due.values_list("pk", flat=True):
        one = due.filter(pk=pk)
        if one.games().filter(ended_at=None, room__due_at__isnull=False).exists():
            continue
        with transaction.atomic():
            if one.update(closed_at=timezone.now()):
                for place in SetPuzzle.objects.filter(set=pk):
                    embargo.lift(place.key)
