"""Keeping puzzles for offline. Each is a solo room like any other, but unranked and timed by the
device, so its moves reach the server, and are judged, as all moves are."""

from django.db import transaction
from django.db.models import QuerySet
from msgspec import structs

from play import limits, rooms
from play.game.modes import Mode
from play.models import Room
from play.models.users import User
from play.rooms.deals import deal_of
from puzzles.library import stock
from puzzles.models import Shelf

KEPT = 10


def kept(user: User, kind: stock.Kind) -> QuerySet[Room]:
    """The rooms of this kind that the user has kept, on any device, and not yet solved."""
    return Room.objects.filter(
        members__user=user, closed=False, games__offline=True, games__ended_at=None
    ).filter(**kind._asdict())


def top_up(user: User, kind: stock.Kind, address: str) -> bool:
    """Deal until the user has ten, so asking twice does no harm. False if some are yet to be made.

    Each has a transaction of its own, since on SQLite every move waits for it.
    """
    while True:
        with transaction.atomic():
            # Lock the shelf, so that two requests at once do not each deal the tenth.
            Shelf.objects.select_for_update(no_key=True).get(pk=kind.shelf.pk)
            have = list(kept(user, kind).values_list("games__puzzle", flat=True))
            if len(have) >= KEPT:
                return True
            puzzle = stock.deal(kind, [user.pk])
            if puzzle is None:
                return False
            if puzzle.pk in have:  # a small shelf has come round again
                return True
            limits.ROOMS.spend(user.pk, address)
            rooms.create(user, Mode.SOLO, structs.replace(deal_of(puzzle), offline=True))
