"""From an address to the room that it names."""

from django.http import Http404, HttpRequest

from play import rooms
from play.game.refusal import Reason, Refusal, require
from play.models import Room
from play.models.users import User
from play.rooms import group_rooms
from play.rooms.loaded import LoadedRoom
from play.web import guests


class SoloGame(Refusal):
    """The room is another player's own."""

    def __init__(self, room: Room) -> None:
        super().__init__(Reason.PRIVATE)
        self.room = room


def room_for(request: HttpRequest, code: str) -> Room:
    """The room that an address names, if this visitor may see it."""
    room = rooms.find(code, request.user.pk, guests.address_of(request))
    if room is None:
        raise Http404
    member = rooms.member_of(room, request.user.pk) if request.user.pk else None
    require(not room.closed, Reason.CLOSED)
    require(not (member and member.kicked), Reason.KICKED)
    if room.rules.private and not member:
        raise SoloGame(room)
    user = request.user
    if isinstance(user, User) and user.is_pupil and not (room.group_id or room.rules.private):
        rooms.give_to_class(room, user)
    group_rooms.require_entry(room, user)
    return room


def is_owner(request: HttpRequest, room: Room) -> bool:
    """Whether the room belongs to this visitor. To stand in as its host is not enough."""
    loaded = LoadedRoom(room.pk)
    return loaded.seats.get(request.user.pk or 0) == loaded.state.owner
