"""Deciding who is in a room, what they say, and what the host changes."""

from msgspec import structs

from play.game import commands as c
from play.game import events as e
from play.game import teams
from play.game.fold import CHAT_BURST
from play.game.refusal import Reason, require
from play.game.state import Room
from play.game.text import MAX_LINE, MAX_NAME, clean
from play.game.values import SeatNumber
from puzzles.engine.shelves import levels_of

CHAT_WINDOW = 10_000
MAX_ROUNDS = 10
MAX_MINUTES = 120
_SWITCHES = ("locked", "listed", "chat", "generated_names")  # these may change during a race


def join(room: Room, seat: SeatNumber, command: c.Join) -> list[e.Event]:
    if seat in room.members:
        events: list[e.Event] = [e.HostPassed(seat)] if room.owner == seat != room.host else []
        if _takes_seat_again(room, seat, command):
            events.append(e.RoleChanged(seat, True))
        return events
    require(not room.mode.rules.private or not room.members, Reason.PRIVATE)
    require(len(room.members) < room.rules.members, Reason.ROOM_FULL)
    return [e.Joined(seat, not command.watch and not room.options.locked and _has_place(room))]


def change_role(room: Room, seat: SeatNumber, playing: bool) -> list[e.Event]:
    require(not room.mode.rules.private, Reason.NOT_ALLOWED)
    if room.members[seat].playing == playing:
        return []
    if playing:
        require(not room.options.locked or seat == room.host, Reason.LOCKED)
        require(_has_place(room), Reason.FULL)
    return [e.RoleChanged(seat, playing)]


def ready(room: Room, seat: SeatNumber, on: bool) -> list[e.Event]:
    require(room.mode.rules.race and room.members[seat].playing, Reason.NOT_ALLOWED)
    # In a quick race the mark asks for a rematch, which a racer may do as soon as they are done.
    require(not room.running or (room.quick and room.running.is_done(seat)), Reason.NOT_NOW)
    return [] if room.members[seat].ready == on else [e.Readied(seat, on)]


def rename(room: Room, seat: SeatNumber, command: c.Rename) -> list[e.Event]:
    require(not room.options.generated_names, Reason.NAMES_GENERATED)
    clean(command.name, MAX_NAME)  # the name itself is stored beside the log, not in it
    if command.seat in (None, seat):
        require(not room.members[seat].named_by_host or seat == room.host, Reason.NOT_ALLOWED)
        return [e.Renamed(seat, by_host=False)]
    assert command.seat is not None
    target = _other_member(room, seat, command.seat)
    require(target != room.maker, Reason.ROOM_MAKER)
    return [e.Renamed(target, by_host=True)]


def say(room: Room, seat: SeatNumber, text: str, now: int) -> list[e.Event]:
    member = room.members[seat]
    require(room.options.chat, Reason.CHAT_OFF)
    require(member.playing or seat == room.host, Reason.NOT_ALLOWED)
    recent = [at for at in member.spoke_at if now - at < CHAT_WINDOW]
    require(len(recent) < CHAT_BURST, Reason.CHAT_TOO_FAST)
    return [e.Said(clean(text, MAX_LINE))]


def kick(room: Room, seat: SeatNumber, target: SeatNumber) -> list[e.Event]:
    events: list[e.Event] = [e.Kicked(_other_member(room, seat, target))]
    require(target not in (room.maker, room.owner), Reason.ROOM_MAKER)
    game = room.running
    if game and room.mode.rules.race and target in game.seats and not game.is_done(target):
        events.append(e.GaveUp(target))
    return events


def readmit(room: Room, seat: SeatNumber, target: SeatNumber) -> list[e.Event]:
    require(seat == room.host, Reason.NOT_HOST)
    require(target in room.members, Reason.OUT_OF_RANGE)
    if not room.members[target].kicked:
        return []
    return [e.Readmitted(target), *([e.RoleChanged(target, True)] if _has_place(room) else [])]


def pass_host(room: Room, seat: SeatNumber, target: SeatNumber) -> list[e.Event]:
    return [e.HostPassed(_other_member(room, seat, target))]


def configure(room: Room, seat: SeatNumber, command: c.Configure) -> list[e.Event]:
    require(seat == room.host, Reason.NOT_HOST)
    require(not room.mode.rules.sprint, Reason.NOT_ALLOWED)
    old = room.options
    asked = {name: getattr(command, name) for name in old.__struct_fields__}
    new = structs.replace(old, **{key: value for key, value in asked.items() if value is not None})
    require(new.level in levels_of(new.variant, new.size), Reason.OUT_OF_RANGE)
    require(1 <= new.rounds <= MAX_ROUNDS and 1 <= new.minutes <= MAX_MINUTES, Reason.OUT_OF_RANGE)
    require(2 <= new.teams <= teams.MAX_TEAMS, Reason.OUT_OF_RANGE)
    require(not room.mode.rules.private or not new.listed, Reason.NOT_ALLOWED)
    if room.mode.rules.race and room.running:
        switches = {name: getattr(new, name) for name in _SWITCHES}
        require(new == structs.replace(old, **switches), Reason.NOT_NOW)
    events: list[e.Event] = [] if new == old else [e.Configured(new)]
    if new.generated_names != old.generated_names:
        events += [e.Renamed(who, member.named_by_host) for who, member in room.members.items()]
    if room.cleared and new.rounds <= room.round < old.rounds:
        events.append(e.SeriesCutShort())
    if room.mode.rules.teams and new.teams != old.teams:
        events += teams.split(room, new.teams)
    return events


def _takes_seat_again(room: Room, seat: SeatNumber, command: c.Join) -> bool:
    playing = room.members[seat].playing
    if room.quick:  # in a quick race, a player holds a place only while connected
        return not (room.game or playing or command.watch) and _has_place(room)
    # A player who was gone when the puzzle was dealt sits down at it on their return.
    return playing and room.has_board_for(seat)


def _has_place(room: Room) -> bool:
    return len(room.players) < room.rules.places


def _other_member(room: Room, seat: SeatNumber, target: SeatNumber) -> SeatNumber:
    """The target, after checking that the sender is the host and the target another member."""
    require(seat == room.host, Reason.NOT_HOST)
    require(target != seat and target in room.members, Reason.OUT_OF_RANGE)
    require(not room.members[target].kicked, Reason.OUT_OF_RANGE)
    return target
