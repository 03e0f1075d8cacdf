"""Which games a device may store, and bringing its copies up to date."""

from collections.abc import Mapping

from msgspec import Struct

from play.game import frames, view
from play.game.modes import STORED_MODES
from play.game.refusal import Refusal
from play.models import Room, clock
from play.models.users import User
from play.offline import release
from play.rooms import gate, log, start_clock
from play.rooms.loaded import LoadedRoom
from puzzles.models import Embargo

NOT_STORED = "none"  # the version that a device gives for a game of which it holds only moves


class Copy(Struct):
    """The same state that the player's socket would get, so it holds no solution."""

    version: str
    state: frames.State


def may_be_stored(room: Room) -> bool:
    """A race is never stored, nor a game whose terms forbid it, nor any puzzle under embargo."""
    if not room.rules.stored:
        return False
    running = room.games.filter(ended_at=None)
    held = Embargo.objects.in_force().filter(fingerprint__in=running.values("puzzle__fingerprint"))
    if held.exists():
        return False
    return not running.exclude(context="").exists() or log.load(room.pk)[0].rules.stored


def copy_of(room: LoadedRoom, user: User) -> Copy:
    state = view.state(room.state, room.code, room.names, room.seats[user.pk], clock.now())
    return Copy(f"{release.current()}-{room.state.position}", state)


def refresh(user: User, versions: Mapping[str, str]) -> dict[str, Copy | None]:
    """By code, a new copy of each game, or None if the device's is good.

    A game that the user cannot go on with is left out, whether it is over or was never theirs.
    """
    rooms = Room.objects.filter(
        code__in=versions,
        mode__in=STORED_MODES,
        closed=False,
        members__user=user,
        members__kicked=False,
        games__isnull=False,
        games__ended_at=None,
    )
    positions = log.moved({room.pk: 0 for room in rooms})
    copies: dict[str, Copy | None] = {}
    for room in rooms:
        held = versions[room.code]
        if held == f"{release.current()}-{positions[room.pk]}":
            copies[room.code] = None
        elif held != NOT_STORED or may_be_stored(room):
            loaded = LoadedRoom(room.pk)
            if not loaded.state.rules.stored:
                continue
            try:
                gate.require_entry(loaded, user)
            except Refusal:
                continue
            if loaded.state.unseen:
                start_clock(room)
                loaded = LoadedRoom(room.pk)
            copies[room.code] = copy_of(loaded, user)
    return copies
