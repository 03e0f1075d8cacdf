"""The database's side of `rounds.World`: who is present, and which puzzle comes next."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from play.game.values import Deal, Recording, SeatNumber
from play.models import Member
from play.rooms import recordings
from play.rooms.deals import deal_of
from play.rooms.loaded import LoadedRoom
from puzzles.library import stock

PRESENT_FOR = timedelta(minutes=2)  # long enough for a phone that dozes off in the lobby


class StoredWorld:
    def __init__(self, room: LoadedRoom) -> None:
        self._room = room

    def present(self) -> set[SeatNumber]:
        lately = Member.objects.filter(room=self._room.id, seen_at__gt=timezone.now() - PRESENT_FOR)
        return set(lately.values_list("seat", flat=True))

    def deal(self, seats: Sequence[SeatNumber]) -> Deal | None:
        puzzle = stock.deal(self._kind, self._room.users(seats))
        return deal_of(puzzle, dealt=True) if puzzle else None

    def recording(self, seat: SeatNumber) -> tuple[Deal, Recording] | None:
        return recordings.find(self._kind, self._room.users([seat]))

    @property
    def _kind(self) -> stock.Kind:
        options = self._room.state.options
        return stock.Kind(options.variant, options.size, options.level)
