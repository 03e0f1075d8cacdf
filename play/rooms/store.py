"""One transaction for everything pending: lock the rooms, catch up, decide, append."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from math import inf

from django.db import transaction
from django.utils import timezone

from play.game import clocks
from play.game import commands as c
from play.game import events as e
from play.game.decide import perform, settle
from play.game.fold import fold
from play.game.refusal import Reason, Refusal, require
from play.game.values import NOBODY, ROOM_STREAM, SeatNumber
from play.models import Member, Room, clock
from play.rooms import gate, locks, log
from play.rooms.loaded import LoadedRoom
from play.rooms.projection import project
from play.rooms.world import StoredWorld

SNAPSHOT_EVERY = 100  # events, multiplied by the number of boards


@dataclass(slots=True, eq=False)
class Request:
    """A command for a room. Without one, it only brings the room up to date."""

    room_id: int
    user_id: int | None = None  # None for the server itself
    command: c.Command | None = None
    read_only: bool = False  # it only reads new events, so it needs no lock
    live: bool = False  # sockets are sent what it leads to, as soon as that is stored
    arrived: int = field(default_factory=lambda: clock.now())  # tests replace `now`
    # The outcome:
    refusal: Refusal | None = None
    record: e.Record | None = None  # the event that bears the command's id
    resent: bool = False  # it was in the log already


@dataclass(slots=True)
class RoomUpdate:
    """What a commit learned of one room, from its own commands or from other processes."""

    room: LoadedRoom
    reloaded: bool  # the room was loaded afresh, so `records` may not be all that a client missed
    records: list[e.Record] = field(default_factory=list)
    written: list[e.Record] = field(default_factory=list)


class Store:
    """Keeps rooms in memory between commits. One thread at a time may use it."""

    def __init__(self, *, patient: bool = True) -> None:
        """One that is not patient raises `LockedError` rather than wait long for a row."""
        self.rooms: dict[int, LoadedRoom] = {}
        self._patient = patient

    def commit(self, requests: Sequence[Request]) -> dict[int, RoomUpdate]:
        """Carry out the requests and set their outcomes. If this raises, they can be retried."""
        room_ids, touched = {request.room_id for request in requests}, False
        writes = [request for request in requests if not request.read_only]
        try:
            with transaction.atomic() if writes else nullcontext():
                if writes:
                    locks.lock({request.room_id for request in writes}, self._patient)
                touched = True
                updates = self._catch_up(room_ids)
                _write(writes, updates)
            return updates
        except BaseException as error:
            for room_id in room_ids if touched else ():  # memory may now be ahead of the log
                self.rooms.pop(room_id, None)
            if not self._patient and locks.gave_up_waiting(error):
                raise locks.LockedError from error
            raise

    def _catch_up(self, room_ids: set[int]) -> dict[int, RoomUpdate]:
        updates = {}
        known = {
            id_: self.rooms[id_].state.position if id_ in self.rooms else 0 for id_ in room_ids
        }
        for room_id, head in (known | log.moved(known)).items():
            if head is None:
                continue
            room = self.rooms.get(room_id)
            # A log that ends before our position means that the database was restored from a
            # backup.
            if room is None or head < room.state.position:
                self.rooms[room_id] = LoadedRoom(room_id)
                updates[room_id] = RoomUpdate(self.rooms[room_id], reloaded=True)
                continue
            records = (
                log.read(room_id, after=room.state.position) if head > room.state.position else []
            )
            fold(records, room.state)
            if any(isinstance(record.event, e.Renamed) for record in records):
                room.read_roster()
            elif joined := [r.event.who for r in records if isinstance(r.event, e.Joined)]:
                room.read_newcomers(joined)
            updates[room_id] = RoomUpdate(room, reloaded=False, records=records)
        return updates


def _write(requests: Sequence[Request], updates: dict[int, RoomUpdate]) -> None:
    asked = set()
    for request in requests:
        if (update := updates.get(request.room_id)) and (command := request.command):
            room, user_id = update.room, request.user_id or 0
            if isinstance(command, c.Join) and not update.reloaded:
                room.check_member(user_id)
            if command.id:
                asked.add((room.id, room.seats.get(user_id, NOBODY), command.id))
    stored = log.stored_commands(asked)
    locked: dict[int, _LockedRoom] = {}
    for request in requests:
        request.refusal, request.record, request.resent = None, None, False
        if request.room_id not in updates:
            request.refusal = Refusal(Reason.NO_ROOM)
            continue
        if request.room_id not in locked:
            locked[request.room_id] = _LockedRoom(updates[request.room_id], stored)
        try:
            locked[request.room_id].handle(request)
        except Refusal as refusal:
            request.refusal = refusal.with_traceback(None)
    for each in locked.values():
        each.start_clock()
    log.append((room_id, record) for room_id in locked for record in updates[room_id].written)
    for each in locked.values():
        each.finish()


class _LockedRoom:
    """One locked room's part in a transaction."""

    def __init__(self, update: RoomUpdate, stored: set[tuple[int, int, str]]) -> None:
        self._update, self._room, self._stored = update, update.room, stored
        self._world = StoredWorld(self._room)
        self._due_at = self._room.state.due_at
        self._game = self._room.state.game  # as of the last record that was projected
        self._settled = self._just_begun = self._first_sight = False

    def handle(self, request: Request) -> None:
        room, command = self._room, request.command
        now = clocks.moment_of(room.state, command, request.arrived)
        due_at = room.state.due_at
        # An interruption goes first, since it may move a deadline that has passed.
        if not isinstance(command, c.Interrupt) and (not self._settled or now >= (due_at or inf)):
            self._add_records(settle(room.state, now, self._world), request)
            self._settled = True
        if command is None:
            return
        seat = self._seat(request)
        if command.id and (room.id, seat, command.id) in self._stored:
            request.resent = True
            return
        if request.user_id and not isinstance(command, c.Move):
            gate.check(room, request.user_id, seat, command)
        records = perform(room.state, seat, command, now, self._world)
        self._add_records(records, request, command)
        self._first_sight |= request.live and room.state.unseen and isinstance(command, c.Join)
        if records and command.id:
            request.record = records[0]
            self._stored.add((room.id, seat, command.id))

    def start_clock(self) -> None:
        """This comes last, so that the work of the transaction is not on the player's clock."""
        if (self._just_begun or self._first_sight) and not self._room.state.closed:
            state, request = self._room.state, Request(self._room.id)
            now = clocks.moment_of(state, None, request.arrived)
            start = c.StartClock(just_begun=self._just_begun, id=None)
            self._add_records(perform(state, NOBODY, start, now, self._world), request)

    def finish(self) -> None:
        room, state = self._room, self._room.state
        if state.due_at != self._due_at:
            due_at = None if state.due_at is None else clock.as_datetime(state.due_at)
            Room.objects.filter(pk=room.id).update(due_at=due_at)
        boards = len(state.game.boards) if state.game else 1
        if state.position - room.snapshot_position >= SNAPSHOT_EVERY * boards:
            log.save_snapshot(room.id, state)
            room.snapshot_position = state.position

    def _seat(self, request: Request) -> SeatNumber:
        room, user_id = self._room, request.user_id
        if user_id is None:
            return NOBODY
        if not isinstance(request.command, c.Join):
            require(user_id in room.seats, Reason.NO_SESSION)
            return room.seats[user_id]
        if user_id in room.seats:
            Member.objects.filter(room=room.id, user=user_id).update(seen_at=timezone.now())
        return room.seats.get(user_id, len(room.state.members) + 1)

    def _add_records(
        self, records: list[e.Record], request: Request, command: c.Command | None = None
    ) -> None:
        self._update.records += records
        self._update.written += records
        for record in records:
            if record.stream == ROOM_STREAM:
                if isinstance(record.event, e.Dealt):
                    self._game = self._room.state.game
                elif isinstance(record.event, e.Began):
                    self._just_begun |= request.live and not self._room.state.unseen
                project(self._room, self._game, record, request.user_id, command)
