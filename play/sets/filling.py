"""Giving generated puzzles to the places that wait for one."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django_tasks import task

from play.models import SetPuzzle
from play.sets import picking
from puzzles.curating import practice
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.engine.steps import Technique
from puzzles.library import stock
from puzzles.models import Puzzle

LOST_AFTER = timedelta(minutes=5)  # a task that was running when the worker was killed


def fill_waiting() -> None:
    """The worker runs this. What the stock lacks, the generator is told to make."""
    fill(SetPuzzle.objects.all())


def fill(places: QuerySet[SetPuzzle]) -> None:
    waiting = places.filter(puzzle=None, set__closes_at__gt=timezone.now())
    lacking = set()
    for place in waiting.exclude(size=None).order_by("set__opens_at", "pk"):
        assert place.size
        kind = stock.Kind(Variant(place.variant), place.size, Level(place.level))
        if kind not in lacking and not _from_stock(place.pk, kind):
            lacking.add(kind)
    unasked = Q(queued_at=None) | Q(queued_at__lt=timezone.now() - LOST_AFTER)
    for pk in waiting.filter(unasked, size=None).values_list("pk", flat=True):
        SetPuzzle.objects.filter(pk=pk).update(queued_at=timezone.now())
        make_practice.enqueue(pk)


def _still_waiting(pk: int) -> SetPuzzle | None:
    return SetPuzzle.objects.select_for_update().filter(pk=pk, puzzle=None).first()


@transaction.atomic
def _from_stock(pk: int, kind: stock.Kind) -> bool:
    """A puzzle that nobody has seen, unless the site has every puzzle of the kind already."""
    if not (place := _still_waiting(pk)):
        return True
    twin = Puzzle.objects.filter(fingerprint=OuterRef("fingerprint")).exclude(pk=OuterRef("pk"))
    unplayed = stock.playable(kind).filter(~Exists(twin), status=Puzzle.Status.STOCK)
    # Symmetric puzzles go last, because the dailies need them.
    puzzle = unplayed.order_by("symmetric", "pk").select_for_update(skip_locked=True).first()
    if puzzle is None and kind.shelf.repeats >= stock.EXHAUSTED_AFTER:
        members = place.set.group.memberships.all() if place.set.group else []
        puzzle = stock.deal(kind, [member.user_id for member in members])
    if puzzle is None:
        stock.want(kind)
        return False
    puzzle.status = Puzzle.Status.UNLISTED
    puzzle.save(update_fields=["status"])
    _give(place, puzzle)
    return True


# Queued tasks are stored by their dotted path, so this function must not move or be renamed.
@task
def make_practice(pk: int) -> None:
    waiting = SetPuzzle.objects.filter(pk=pk, puzzle=None)
    technique = waiting.values_list("set__technique", flat=True).first()
    if technique and (puzzle := practice.puzzle_for(Technique(technique))):
        with transaction.atomic():
            if place := _still_waiting(pk):
                _give(place, puzzle)


def _give(place: SetPuzzle, puzzle: Puzzle) -> None:
    place.puzzle = puzzle
    place.save(update_fields=["puzzle"])
    picking.hold(place)
