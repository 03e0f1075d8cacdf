"""Deciding: a room, a seat, a command and a time give events, or a refusal."""

from play.game import clocks, membership, rounds, teams, watching
from play.game import commands as c
from play.game import events as e
from play.game.fold import apply
from play.game.moves import decide_move
from play.game.refusal import Reason, require
from play.game.rounds import World
from play.game.state import Room
from play.game.values import NOBODY, ROOM_STREAM, SeatNumber

MAX_ROOM_EVENTS = 100_000
MAX_COMMANDS_A_MEMBER = 5_000  # so that nobody but the host can use up a room


def perform(
    room: Room, seat: SeatNumber, command: c.Command, now: int, world: World
) -> list[e.Record]:
    """Carry out a command and all that follows from it. Call `settle` on the room first.

    A `Refusal` leaves the room as it was.
    """
    events = decide(room, seat, command, now, world)
    records = [
        _record_and_apply(room, event, now, seat, None if index else command)
        for index, event in enumerate(events)
    ]
    return records + settle(room, now, world) if records else records


def settle(room: Room, now: int, world: World) -> list[e.Record]:
    """Do all that is due by now: end countdowns, finish solved boards, and end races."""
    records = []
    while event := rounds.due(room, now, world):
        records.append(_record_and_apply(room, event, now))
    return records


def open_room(event: e.Opened, now: int) -> tuple[Room, e.Record]:
    room = Room.opened(event)
    return room, _record_and_apply(room, event, now)


def decide(
    room: Room, seat: SeatNumber, command: c.Command, now: int, world: World
) -> list[e.Event]:
    require(not room.closed, Reason.CLOSED)
    require(seat not in room.members or not room.members[seat].kicked, Reason.KICKED)
    if isinstance(command, c.Move):
        return decide_move(room, seat, command)
    if command.id is not None:
        require(room.seq < MAX_ROOM_EVENTS, Reason.TOO_MANY_EVENTS)
        if seat != room.host and (member := room.members.get(seat)):
            require(member.commands < MAX_COMMANDS_A_MEMBER, Reason.TOO_MANY_EVENTS)
    match command:
        case c.Join():
            return membership.join(room, seat, command)
        case c.Role(playing=playing):
            return membership.change_role(room, seat, playing)
        case c.Ready(on=on):
            return membership.ready(room, seat, on)
        case c.Rename():
            return membership.rename(room, seat, command)
        case c.Say(text=text):
            return membership.say(room, seat, text, now)
        case c.Kick(seat=target):
            return membership.kick(room, seat, target)
        case c.Readmit(seat=target):
            return membership.readmit(room, seat, target)
        case c.RefreshName(seat=target):
            return [e.Renamed(target, room.members[target].named_by_host)]
        case c.PassHost(seat=target):
            return membership.pass_host(room, seat, target)
        case c.ReplaceHost(absent=absent):
            return [e.HostPassed(seat)] if room.host == absent else []
        case c.Configure():
            return membership.configure(room, seat, command)
        case c.MoveToTeam(seat=target, team=team):
            return teams.move(room, seat, target, team)
        case c.WatchBoards(on=on):
            return watching.watch_boards(room, seat, on)
        case c.Project() | c.ShowPosition():
            return watching.project(room, seat, command)
        case c.Start():
            return rounds.start(room, seat, now, world)
        case c.Again():
            return rounds.again(room, seat, now, world)
        case c.Stop():
            return rounds.stop(room, seat, now)
        case c.GiveUp():
            return rounds.give_up(room, seat)
        case c.Pause(on=on):
            return rounds.pause(room, on)
        case c.StartClock(just_begun=just_begun):
            return clocks.start(room, now) if room.unseen or just_begun else []
        case c.Interrupt(since=since):
            return [] if room.unseen else rounds.interrupt(room, since, now)
        case c.Close():
            return [e.Closed()]
    raise TypeError(command)


def _record_and_apply(
    room: Room,
    event: e.Event,
    now: int,
    seat: SeatNumber = NOBODY,
    command: c.Command | None = None,
) -> e.Record:
    stream, seq, elapsed = ROOM_STREAM, room.seq + 1, None
    if isinstance(event, e.BoardEvent):
        assert room.game
        assert isinstance(command, c.Move)
        stream, elapsed = command.board, command.elapsed
        seq = room.game.boards[stream].seq + 1
    command_id = command.id if command else None
    record = e.Record(room.position + 1, stream, seq, now, seat, event, command_id, elapsed)
    apply(room, record)
    return record
