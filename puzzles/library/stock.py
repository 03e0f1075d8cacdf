"""Puzzles made ahead of time, so that a player never waits for the generator."""

import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from puzzles.engine.generate import GenerationError, generate
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.engine.symmetry import fingerprint
from puzzles.library import storing
from puzzles.models import Daily, Embargo, Puzzle, Shelf, Sighting

logger = logging.getLogger(__name__)

LEAST, MOST = 3, 30  # how many a shelf keeps: more as it is played more
EXHAUSTED_AFTER = 50  # repeats in a row, after which we take it that no new puzzle exists


class Kind(NamedTuple):
    variant: Variant
    size: int
    level: Level

    @classmethod
    def of(cls, row: Shelf | Puzzle) -> "Kind":
        return cls(Variant(row.variant), row.size, Level(row.level))

    @property
    def shelf(self) -> Shelf:
        return Shelf.objects.get_or_create(**self._asdict())[0]


DEFAULT = Kind(Variant.SKYSCRAPERS, 5, Level.EASY)
KINDS = [Kind(v, size, level) for v in Variant for size in v.sizes for level in Level]


# Dealing


def playable(kind: Kind) -> QuerySet[Puzzle]:
    """Generated puzzles of a kind that the server may hand out."""
    return Puzzle.objects.filter(
        ~Exists(Embargo.objects.in_force().filter(fingerprint=OuterRef("fingerprint"))),
        # A curator's copy, turned or mirrored, may be in a collection that is closed.
        ~Exists(Puzzle.objects.in_library().filter(fingerprint=OuterRef("fingerprint"))),
        **kind._asdict(),
        origin=Puzzle.Origin.GENERATED,
        status__in=[Puzzle.Status.STOCK, Puzzle.Status.UNLISTED],
    )


def unseen(kind: Kind, users: Collection[int]) -> QuerySet[Puzzle]:
    """Those that are new to these users. Anyone may have studied a past daily, through the API."""
    seen = Sighting.objects.filter(user__in=users, fingerprint=OuterRef("fingerprint"))
    was_daily = Daily.objects.filter(puzzle=OuterRef("pk"))
    return playable(kind).filter(~Exists(seen), ~Exists(was_daily))


@transaction.atomic
def deal(kind: Kind, users: Collection[int]) -> Puzzle | None:
    """A puzzle that none of these users has seen. With None, the generator is told to hurry."""
    shelf = kind.shelf
    new = unseen(kind, users)
    stocked = new.filter(status=Puzzle.Status.STOCK).select_for_update(skip_locked=True)
    puzzle = stocked.first()
    if puzzle is None:
        puzzle = new.first()  # dealt before, but to others
        if puzzle is None and shelf.repeats >= EXHAUSTED_AFTER:
            puzzle = playable(kind).order_by("?").first()
    if puzzle is None:
        want(kind)
        return None
    puzzle.status = Puzzle.Status.UNLISTED
    puzzle.save(update_fields=["status"])
    Shelf.objects.filter(pk=shelf.pk).update(dealt=F("dealt") + 1)
    return puzzle


def is_ready(kind: Kind, users: Collection[int]) -> bool:
    """Whether `deal` would give a puzzle now. If not, the generator is told to hurry."""
    if unseen(kind, users).exists() or kind.shelf.repeats >= EXHAUSTED_AFTER:
        return True
    want(kind)
    return False


def want(kind: Kind) -> None:
    Shelf.objects.filter(pk=kind.shelf.pk, wanted_since=None).update(wanted_since=timezone.now())


# Making


def counts() -> Counter[Kind]:
    rows = Puzzle.objects.filter(status=Puzzle.Status.STOCK).values_list(*Kind._fields)
    return Counter(Kind(Variant(variant), size, Level(level)) for variant, size, level in rows)


def neediest() -> Kind | None:
    """The shelf to work on: one that a player waits at, else an empty one, else a low one.

    Among equals, the most played comes first, and then the quickest to make.
    """
    shelves = {Kind.of(shelf): shelf for shelf in Shelf.objects.all()}
    waiting = {kind: shelf.wanted_since for kind, shelf in shelves.items() if shelf.wanted_since}
    if waiting:
        return min(waiting, key=waiting.__getitem__)
    ready, unused = counts(), Shelf()
    low = [
        (ready[kind] > 0, -shelf.dealt, kind != DEFAULT, kind.size, kind.level.rank, kind)
        for kind in KINDS
        if (shelf := shelves.get(kind, unused)).repeats < EXHAUSTED_AFTER
        and ready[kind] < min(MOST, LEAST + shelf.dealt // 4)
    ]
    return min(low)[-1] if low else None


def make(kind: Kind, *, give_way: bool = False) -> Puzzle | None:
    """Generate one puzzle into stock. With `give_way`, stop for a shelf that a player waits at."""
    shelf = Shelf.objects.filter(pk=kind.shelf.pk)
    try:
        # The seed is thrown away: with it, anyone could make the solution.
        made = generate(*kind, seed=secrets.randbits(128), progress=_reporter(shelf, give_way))
    except _GaveWayError:
        return None
    except GenerationError as error:
        logger.warning("A try at %s failed, and will be made again: %s", kind.shelf, error)
        return None
    finally:
        shelf.exclude(steps=0).update(steps=0)
    if Puzzle.objects.filter(fingerprint=fingerprint(made.puzzle)).exists():
        shelf.update(repeats=F("repeats") + 1)
        shelf.filter(repeats__gte=EXHAUSTED_AFTER).update(wanted_since=None)
        return None
    with transaction.atomic():
        shelf.update(repeats=0, wanted_since=None)
        status, origin = Puzzle.Status.STOCK, Puzzle.Origin.GENERATED
        return storing.store(made.puzzle, made.solution, made.rating, status=status, origin=origin)[
            0
        ]


def fill_default_shelf() -> None:
    """Before the first visitor, so that even the first click does not wait."""
    for _ in range(LEAST - counts()[DEFAULT]):
        make(DEFAULT)


class _GaveWayError(Exception):
    pass


def _reporter(shelf: QuerySet[Shelf], give_way: bool) -> Callable[[int, int], None]:
    reported = time.monotonic()

    def report(steps: int, _budget: int) -> None:
        nonlocal reported
        if time.monotonic() - reported < 0.5:
            return
        reported = time.monotonic()
        wanted = Shelf.objects.exclude(wanted_since=None)
        if (wanted & shelf).exists():
            shelf.update(steps=steps)
        elif give_way and wanted.exists():
            raise _GaveWayError

    return report
