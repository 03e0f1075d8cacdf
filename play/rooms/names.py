"""What a room calls its members. No two share a name, and a host can have generated ones only.

A member whose own name may not show gets a generated one, which lasts for this room.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from random import Random

from play.game import nicknames
from play.game.look_alikes import skeleton
from play.game.modes import PRIVATE_MODES
from play.game.text import name_key
from play.game.values import SeatNumber
from play.models import Member
from play.rooms.loaded import LoadedRoom

_ROOMS_CHECKED = 20  # after a change of name, the latest that the user was in


@lru_cache(maxsize=10_000)  # each who joins a room is compared with all who are in it
def key(name: str) -> str:
    """Equal for names that a reader could take for one another."""
    return name_key(skeleton(name))


def in_use(room: LoadedRoom, apart_from: SeatNumber) -> set[str]:
    """The keys of the others' names. Whoever was kicked holds none."""
    members = room.state.members
    return {
        key(name)
        for seat, name in room.names.items()
        if seat != apart_from and seat in members and not members[seat].kicked
    }


def settle(room: LoadedRoom, member: Member) -> None:
    """Decide what a member who has just come, or been renamed, is called."""
    taken, own = in_use(room, member.seat), member.own_name
    hidden = room.state.options.generated_names and not _is_generated(member)
    generated = _generate(member, taken) if hidden or key(own) in taken else ""
    if generated != member.generated_name:
        member.generated_name = generated
        member.save(update_fields=["generated_name"])
    room.set_member(member)


def settle_all(room: LoadedRoom) -> None:
    """After the host's switch. Those who came first keep a name that two would have."""
    room.names = {}
    for member in Member.objects.filter(room=room.id).select_related("user").order_by("seat"):
        settle(room, member)


def avoid_clashes(user_id: int) -> None:
    """A new name follows a user into all their rooms, where somebody may have it already."""
    seats = Member.objects.filter(user=user_id, nickname="", generated_name="")
    seats = seats.exclude(room__mode__in=PRIVATE_MODES).select_related("user")
    own = list(seats.order_by("-seen_at")[:_ROOMS_CHECKED])
    others = Member.objects.filter(room__in=[each.room_id for each in own], kicked=False)
    taken = defaultdict(set)
    for other in others.exclude(user=user_id).select_related("user"):
        taken[other.room_id].add(key(other.name))
    for member in own:
        if key(member.name) in taken[member.room_id]:
            member.generated_name = _generate(member, taken[member.room_id])
            member.save(update_fields=["generated_name"])


def _is_generated(member: Member) -> bool:
    """A pupil's name never changes, and an owner knows them by it. A guest's could change."""
    return member.user is not None and member.user.is_pupil and not member.nickname


def _generate(member: Member, taken: Collection[str]) -> str:
    chance = Random(f"{member.room_id} {member.seat}")  # the same again after a switch off and on
    while key(name := nicknames.nickname(chance)) in taken:
        pass
    return name
