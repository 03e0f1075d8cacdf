"""A room held in memory: its folded state, and who is behind each seat."""

from collections.abc import Iterable

from django.db.models import QuerySet

from play.game.values import SeatNumber
from play.models import Member, Room
from play.rooms import log
from puzzles.models.prepared import prepared


class LoadedRoom:
    def __init__(self, room_id: int) -> None:
        self.id = room_id
        self.code = _code(room_id)[0]
        self.state, self.snapshot_position = log.load(room_id)
        self.seats: dict[int, SeatNumber] = {}  # by user
        self.names: dict[SeatNumber, str] = {}
        self.guests: set[SeatNumber] = set()
        self.read_roster()

    def read_roster(self) -> None:
        self.seats, self.names, self.guests = {}, {}, set()
        for member in _members(self.id):
            self.set_member(member)

    def read_newcomers(self, seats: Iterable[SeatNumber]) -> None:
        for member in Member.objects.filter(room=self.id, seat__in=list(seats)).select_related(
            "user"
        ):
            self.set_member(member)

    def check_member(self, user_id: int) -> None:
        """Read the roster again if it is wrong about this user, who may have signed in or been
        renamed elsewhere. Reading it for everyone who connects would cost a large room dearly."""
        row = next(iter(_member(self.id, user_id)), None)
        stored = row and row.user and (row.seat, row.name, row.user.is_guest)
        seat = self.seats.get(user_id)
        if stored != (seat and (seat, self.names[seat], seat in self.guests)):
            self.read_roster()

    def set_member(self, member: Member) -> None:
        self.names[member.seat] = member.name
        if member.user:
            self.seats[member.user.pk] = member.seat
            if member.user.is_guest:
                self.guests.add(member.seat)

    def users(self, seats: Iterable[SeatNumber]) -> list[int]:
        """Read from the database, since no event records that a guest signed up or was deleted."""
        members = Member.objects.filter(room=self.id, seat__in=list(seats))
        return [user for user in members.values_list("user", flat=True) if user]


@prepared
def _code(room_id: int) -> QuerySet[Room, str]:
    return Room.objects.filter(pk=room_id).values_list("code", flat=True)


@prepared
def _members(room_id: int) -> QuerySet[Member]:
    return Member.objects.filter(room=room_id).select_related("user")


@prepared
def _member(room_id: int, user_id: int) -> QuerySet[Member]:
    return Member.objects.filter(room=room_id, user=user_id).select_related("user")
