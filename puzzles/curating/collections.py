"""Putting puzzles into collections, and in order."""

from collections.abc import Mapping, Sequence

from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import F, Max, Q
from django.utils.translation import gettext as _

from puzzles.curating.changes import in_turns, log
from puzzles.formats import Membership
from puzzles.models import Audience, Collection, Placement, Puzzle

_MAX_POSITION = 2**30  # leaves a 32-bit column room to append and to shift


def described_by(membership: Membership) -> Collection:
    """The collection that a file names. One that exists keeps its own audience."""
    collection = Collection.objects.filter(title=membership.title).first()
    if collection is None:
        group = Group.objects.get_or_create(name=membership.group)[0] if membership.group else None
        open_to = {"audience": membership.audience or Audience.EVERYONE, "group": group}
        collection = Collection.objects.get_or_create(title=membership.title, defaults=open_to)[0]
    if membership.description and not collection.description:
        collection.description = membership.description
        collection.save(update_fields=["description"])
    return collection


def place(collection: Collection, puzzle: Puzzle, user_id: int | None, position: int = 0) -> bool:
    """Add a puzzle, by default at the end. False if it was there already."""
    if collection.placements.filter(puzzle=puzzle).exists():
        return False
    position = min(position, _MAX_POSITION)
    if not position:
        position = (collection.placements.aggregate(last=Max("position"))["last"] or 0) + 1
    placement = Placement(collection=collection, puzzle=puzzle, position=position)
    Placement.objects.bulk_create([placement], ignore_conflicts=True)
    log(puzzle, user_id, _("Added to the collection “{title}”.").format(title=collection))
    return True


def place_all(collection: Collection, puzzles: Sequence[Puzzle], user_id: int | None) -> int:
    added = 0
    for batch in in_turns(puzzles, 25):
        with transaction.atomic():
            added += sum(place(collection, puzzle, user_id) for puzzle in batch)
    return added


@transaction.atomic
def remove(placement: Placement, user_id: int | None) -> None:
    note = _("Taken out of the collection “{title}”.").format(title=placement.collection)
    log(placement.puzzle, user_id, note)
    placement.delete()


@transaction.atomic
def arrange(ranks: Mapping[Placement, int]) -> None:
    """Give several puzzles new places at once. The others keep their order around them."""
    for placement in ranks:  # out of the way first, so that none is counted in its old place
        _move(placement, _MAX_POSITION)
    rank = 0
    for placement, wanted in sorted(ranks.items(), key=lambda pair: pair[1]):
        rank = max(wanted, rank + 1)
        _move(placement, rank)


def _move(placement: Placement, rank: int) -> None:
    """Make a puzzle the `rank`th of its collection, counting from 1, or else the last."""
    others = placement.collection.placements.exclude(pk=placement.pk)
    if follower := others[rank - 1 : rank].first():
        tied = Q(position=follower.position, pk__gte=follower.pk)
        others.filter(Q(position__gt=follower.position) | tied).update(position=F("position") + 2)
    if neighbour := follower or others.last():
        placement.position = neighbour.position + 1
        placement.save(update_fields=["position"])
