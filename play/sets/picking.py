"""Putting puzzles into a set. Each is under embargo from then until the set closes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from play.models import Attempt, PuzzleSet, SetPuzzle
from play.models.users import User
from play.sets.bounds import MAX_PUZZLES, SMALLEST_GENERATED, SetError
from puzzles import formats
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.library import access, embargo, pasting, stock, storing
from puzzles.models import Collection, Embargo, Puzzle, Sighting

# Closing lifts an embargo. This only covers a worker that is late, and ends that of a stale draft.
HELD_PAST_THE_WINDOW = timedelta(days=7)


class Pick(NamedTuple):
    puzzle: Puzzle
    title: str = ""
    author: str = ""


def lock(of: PuzzleSet) -> PuzzleSet:
    """The set as it is now. Other changes to it wait for this transaction."""
    if locked := PuzzleSet.objects.select_for_update(no_key=True).filter(pk=of.pk).first():
        return locked
    raise Http404  # another owner has just deleted it


def require_room(of: PuzzleSet, count: int) -> None:
    if of.has_opened:
        raise SetError(_("This set has opened, so its puzzles must stay as they are."))
    if of.puzzles.count() + count > MAX_PUZZLES:
        raise SetError(_("A set can have at most {most} puzzles.").format(most=MAX_PUZZLES))


@transaction.atomic
def add_generated(to: PuzzleSet, kind: stock.Kind, count: int, points: int) -> None:
    """`filling` gives these places their puzzles."""
    require_room(lock(to), count)
    SetPuzzle.objects.bulk_create(
        SetPuzzle(set=to, points=points, **kind._asdict()) for _place in range(count)
    )


@transaction.atomic
def add_chosen(to: PuzzleSet, setter: User, picks: Sequence[Pick], points: int) -> None:
    """All of them, or none."""
    to = lock(to)
    require_room(to, len(picks))
    for puzzle, title, author in picks:
        _require_free(to, setter, puzzle)
        size, level = max(puzzle.size, SMALLEST_GENERATED), Level(puzzle.level or Level.EXPERT)
        kind = stock.nearest(Variant(puzzle.variant), size, level)  # for a weekly repeat
        place = SetPuzzle(set=to, puzzle=puzzle, points=points, setter=setter, **kind._asdict())
        place.title, place.author = title[:200], author[:200]
        place.save()
        hold(place)
        Sighting.objects.get_or_create(user=setter, fingerprint=puzzle.fingerprint)


def _require_free(to: PuzzleSet, setter: User, puzzle: Puzzle) -> None:
    if to.puzzles.filter(puzzle__fingerprint=puzzle.fingerprint).exists():
        raise SetError(_("The set has one of these puzzles already."))
    if reason := access.why_closed(setter, puzzle):
        raise SetError(reason)
    if not (free_for(setter).filter(pk=puzzle.pk).exists() and storing.hand_out(puzzle)):
        raise SetError(_("One of these puzzles has just been set aside or changed."))
    if to.group_id and not Embargo.objects.holds(puzzle.fingerprint):
        _require_catalogue_can_spare(puzzle)


def _require_catalogue_can_spare(puzzle: Puzzle) -> None:
    """An embargo hides a puzzle from the whole site, and anyone can make a group."""
    published = Puzzle.objects.filter(status=Puzzle.Status.PUBLISHED)
    if not (twin := published.filter(fingerprint=puzzle.fingerprint).first()):
        return
    homes = list(Collection.objects.filter(placements__puzzle=twin))
    if any(home.technique for home in homes):
        raise SetError(_("The starter path stays open to everyone, so its puzzles cannot be set."))
    held = Q(fingerprint__in=Embargo.objects.in_force().values("fingerprint"))
    shelves = [published.filter(placements__collection=home) for home in homes]
    for puzzles in shelves or [published.filter(placements=None)]:
        found = puzzles.aggregate(total=Count("pk"), held=Count("pk", filter=held))
        if found["held"] >= max(MAX_PUZZLES, found["total"] // 2):
            raise SetError(_("Too much of this collection is set aside already. Try another."))


def free_for(setter: User) -> QuerySet[Puzzle]:
    """The puzzles that no embargo hides from them. A teacher may set one for two classes."""
    return Puzzle.objects.unembargoed() | _set_by(setter)


def _set_by(setter: User) -> QuerySet[Puzzle]:
    own = SetPuzzle.objects.filter(setter=setter, set__closed_at=None, puzzle=OuterRef("pk"))
    return Puzzle.objects.filter(Exists(own))


def read_paste(text: str) -> list[formats.Entry]:
    try:
        found = formats.read_all(text)
    except formats.FormatError as error:
        raise SetError(str(error)) from None
    entries = [each for each in found if isinstance(each, formats.Entry)]
    if len(entries) == 1:
        with suppress(formats.FormatError):
            return [formats.read_one(text)]  # which allows for words around one puzzle
    for number, each in enumerate(found, 1):
        if isinstance(each, formats.Unreadable):
            raise _about(number, each.cause)
    return entries


def prove(entries: Iterable[formats.Entry], setter: User) -> list[Pick]:
    """This waits for a worker process, so call it outside any transaction."""
    picks = []
    for number, entry in enumerate(entries, 1):
        own = _set_by(setter).filter(**Puzzle.grid_fields(entry.puzzle)).first()
        try:
            picks.append(
                Pick(own or pasting.prove(entry.puzzle, setter), entry.title, entry.author)
            )
        except pasting.UnplayableError as error:
            raise _about(number, str(error)) from None
    return picks


def _about(number: int, cause: str) -> SetError:
    return SetError(_("Puzzle {number}: {cause}").format(number=number, cause=cause))


@transaction.atomic
def remove(of: PuzzleSet, pk: int) -> None:
    of = lock(of)
    require_room(of, 0)
    if of.published and not of.puzzles.exclude(pk=pk).exists():
        raise SetError(_("A published set needs a puzzle. Add another first."))
    of.puzzles.filter(pk=pk).delete()


@transaction.atomic
def set_points(of: PuzzleSet, pk: int, points: int) -> None:
    require_room(lock(of), 0)
    of.puzzles.filter(pk=pk).update(points=points)


@transaction.atomic
def publish(draft: PuzzleSet) -> None:
    draft = lock(draft)
    if draft.published:
        return
    if not draft.puzzles.exists():
        raise SetError(_("Add a puzzle first."))
    if draft.closes_at <= timezone.now():
        raise SetError(_("This set’s window is over. Change it first."))
    draft.published = True
    draft.save(update_fields=["published"])
    hold_all(draft)


def hold(place: SetPuzzle) -> None:
    if place.puzzle:
        until = place.set.closes_at + HELD_PAST_THE_WINDOW
        embargo.hold(place.key, place.puzzle.fingerprint, until)


def hold_all(of: PuzzleSet) -> None:
    for place in of.puzzles.select_related("puzzle"):
        hold(place)


def place_deleted(instance: SetPuzzle, **_: object) -> None:
    """A signal receiver, since a set also goes with its group. Its players keep their games."""
    embargo.lift(instance.key)
    Attempt.objects.filter(context=instance.key).delete()
