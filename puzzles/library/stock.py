"""Puzzles made ahead of time, so that a player never waits for the generator."""

import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from puzzles.engine.generate import Generated, GenerationError, generate
from puzzles.engine.ladder import VERSION, grade
from puzzles.engine.puzzle import Level
from puzzles.engine.rules import clues_of
from puzzles.engine.ruleset import Variant
from puzzles.engine.shelves import levels_of
from puzzles.engine.symmetry import answer_key, fingerprint
from puzzles.library import answers, storing
from puzzles.models import Daily, Embargo, Puzzle, Shelf, Sighting

logger = logging.getLogger(__name__)

LEAST, MOST = 3, 30  # a shelf keeps between these many puzzles, and more the more it is played
EXHAUSTED_AFTER = 50  # after this many repeats in a row, we assume that no new puzzle exists
TRIES_FOR_A_NEW_ANSWER = 10  # after this many, a new puzzle with a recent answer is good enough


class Kind(NamedTuple):
    variant: Variant
    size: int
    level: Level

    @classmethod
    def of(cls, row: Shelf | Puzzle) -> "Kind":
        return cls(Variant(row.variant), row.size, Level(row.level))

    @property
    def shelf(self) -> Shelf:
        return Shelf.objects.get_or_create({"rating_version": VERSION}, **self._asdict())[0]


DEFAULT = Kind(Variant.SKYSCRAPERS, 5, Level.EASY)
SMALLEST = Kind(Variant.SKYSCRAPERS, 3, Level.EASY)
KINDS = [Kind(v, size, level) for v in Variant for size in v.sizes for level in levels_of(v, size)]


def nearest(variant: Variant, size: int, level: Level) -> Kind:
    """The kind to deal after a puzzle that may be of none, such as a pasted one."""
    return min(
        (kind for kind in KINDS if kind.variant is variant),
        key=lambda kind: (abs(kind.size - size), abs(kind.level.rank - level.rank)),
        default=DEFAULT,
    )


# Dealing


def playable(kind: Kind) -> QuerySet[Puzzle]:
    """Generated puzzles of a kind that the server may hand out."""
    return Puzzle.objects.filter(
        ~Exists(Embargo.objects.in_force().filter(fingerprint=OuterRef("fingerprint"))),
        # A curator's copy, turned or mirrored, may be in a collection that is closed.
        ~Exists(Puzzle.objects.in_library().filter(fingerprint=OuterRef("fingerprint"))),
        **kind._asdict(),
        rating_version__gte=VERSION,
        withdrawn=False,
        origin=Puzzle.Origin.GENERATED,
        status__in=[Puzzle.Status.STOCK, Puzzle.Status.UNLISTED],
    )


def unseen(kind: Kind, users: Collection[int]) -> QuerySet[Puzzle]:
    """Playable puzzles that are new to these users.

    Past dailies are left out, because anyone may have studied them through the API.
    """
    seen = Sighting.objects.filter(user__in=users, fingerprint=OuterRef("fingerprint"))
    was_daily = Daily.objects.filter(puzzle=OuterRef("pk"))
    return playable(kind).filter(~Exists(seen), ~Exists(was_daily))


@transaction.atomic
def deal(kind: Kind, users: Collection[int], besides: Collection[int] = ()) -> Puzzle | None:
    """A puzzle that none of these users has seen, if possible with an answer that none had lately.

    If there is no puzzle to give, this tells the generator to hurry and returns None. `besides` has
    the ids of puzzles that were dealt to them a moment ago, which they have yet to see.
    """
    shelf, recent = kind.shelf, answers.of_players(users)
    new = unseen(kind, users).exclude(pk__in=besides)
    # Symmetric puzzles are dealt last, because the dailies need them.
    stocked = new.filter(status=Puzzle.Status.STOCK).order_by("symmetric", "pk")
    puzzle = answers.first_new(stocked.select_for_update(skip_locked=True), recent)
    # Next come the puzzles that were dealt to other players, and then the recent answers.
    puzzle = puzzle or answers.least_recent(new, recent)
    if puzzle is None and shelf.repeats >= EXHAUSTED_AFTER:
        puzzle = answers.least_recent(playable(kind).exclude(pk__in=besides).order_by("?"), recent)
        if puzzle:
            answers.see_again(users, puzzle)
    if puzzle is None:
        want(kind)
        return None
    puzzle.status = Puzzle.Status.UNLISTED
    puzzle.save(update_fields=["status"])
    Shelf.objects.filter(pk=shelf.pk).update(dealt=F("dealt") + 1)
    return puzzle


def is_ready(kind: Kind, users: Collection[int], count: int = 1) -> bool:
    """Whether `deal` would give this many puzzles now. If not, the generator is told to hurry."""
    if unseen(kind, users)[:count].count() == count or kind.shelf.repeats >= EXHAUSTED_AFTER:
        return True
    want(kind)
    return False


def want(kind: Kind) -> None:
    Shelf.objects.filter(pk=kind.shelf.pk, wanted_since=None).update(wanted_since=timezone.now())


# Making


def counts() -> Counter[Kind]:
    """The unplayed puzzles of each kind. Those from before a change of ladder do not count."""
    stocked = Puzzle.objects.filter(status=Puzzle.Status.STOCK, rating_version__gte=VERSION)
    rows = stocked.values_list(*Kind._fields)
    return Counter(Kind(Variant(variant), size, Level(level)) for variant, size, level in rows)


def neediest() -> Kind | None:
    """The shelf to work on: one that a player waits at, else an empty one, else a low one.

    Only the default shelf, and those that somebody has asked for, are stocked. Among equals, the
    most played comes first, and then the quickest to make.
    """
    shelves = {Kind.of(shelf): shelf for shelf in Shelf.objects.all()}
    waiting = {kind: shelf.wanted_since for kind, shelf in shelves.items() if shelf.wanted_since}
    if waiting:
        return min(waiting, key=waiting.__getitem__)
    ready, unused = counts(), Shelf()
    low = [
        (ready[kind] > 0, -shelf.dealt, kind != DEFAULT, kind.size, kind.level.rank, kind)
        for kind in KINDS
        if kind in shelves or kind == DEFAULT
        if (shelf := shelves.get(kind, unused)).repeats < EXHAUSTED_AFTER
        and ready[kind] < min(MOST, LEAST + shelf.dealt // 4)
    ]
    return min(low)[-1] if low else None


def make(kind: Kind, *, give_way: bool = False) -> Puzzle | None:
    """Generate one puzzle into stock. With `give_way`, stop for a shelf that a player waits at."""
    shelf = Shelf.objects.filter(pk=kind.shelf.pk)
    try:
        # The seed is not kept, because anyone who had it could make the solution.
        made = generate(*kind, seed=secrets.randbits(128), progress=_reporter(shelf, give_way))
    except _GaveWayError:
        return None
    except GenerationError as error:
        logger.warning("A try at %s failed, and will be made again: %s", kind.shelf, error)
        return None
    finally:
        shelf.exclude(steps=0).update(steps=0)
    if is_stored(made) or _can_do_better(kind, made):
        shelf.update(repeats=F("repeats") + 1)
        shelf.filter(repeats__gte=EXHAUSTED_AFTER).update(wanted_since=None)
        return None
    with transaction.atomic():
        shelf.update(repeats=0, wanted_since=None)
        return add(made)


def first_puzzle() -> Puzzle:
    """The smallest puzzle, with every clue printed, for small children. It is made at once."""
    made = generate(*SMALLEST, seed=secrets.randbits(128))
    value = replace(made.puzzle, clues=clues_of(made.solution, made.puzzle.rules))
    status, origin = Puzzle.Status.UNLISTED, Puzzle.Origin.GENERATED
    return storing.store(value, made.solution, grade(value), status=status, origin=origin)[0]


def is_stored(made: Generated) -> bool:
    """Whether the site has this puzzle already, in any orientation."""
    return Puzzle.objects.filter(fingerprint=fingerprint(made.puzzle)).exists()


def add(made: Generated) -> Puzzle:
    status, origin = Puzzle.Status.STOCK, Puzzle.Origin.GENERATED
    return storing.store(made.puzzle, made.solution, made.rating, status=status, origin=origin)[0]


def _can_do_better(kind: Kind, made: Generated) -> bool:
    """Whether one of the shelf's latest puzzles has this answer, and there is time to try again.

    Without this, a small shelf would fill up with answers that its players have just had.
    """
    shelf = kind.shelf
    if shelf.wanted_since or shelf.repeats >= TRIES_FOR_A_NEW_ANSWER:
        return False
    latest = Puzzle.objects.filter(**kind._asdict(), rating_version__gte=VERSION).order_by("-pk")
    return (
        answer_key(made.solution) in latest.values_list("answer_key", flat=True)[: answers.LATELY]
    )


def fill_default_shelf() -> None:
    """`serve` calls this before it opens, so that even the first click does not wait."""
    for _ in range(EXHAUSTED_AFTER):
        if counts()[DEFAULT] >= LEAST:
            return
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
