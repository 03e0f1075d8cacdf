"""The sockets that one process has open to one room, and what each is sent."""

import time
from collections import defaultdict
from contextlib import nullcontext

from django.utils import translation
from msgspec import structs

from play.game import commands, frames, view
from play.game import events as e
from play.game.refusal import Reason, Refusal
from play.game.values import ROOM_STREAM, SeatNumber
from play.live import protocol
from play.live.connection import Connection
from play.live.live_view import LiveView
from play.live.presence import Part, Presence, part_of
from play.models import clock
from play.rooms.loaded import LoadedRoom
from play.rooms.store import RoomUpdate

# The pause between progress frames grows with the number of racers. That keeps a race's traffic in
# proportion to that number, and not to its square.
PROGRESS_SECONDS_A_RACER = 0.01


class RoomSockets:
    """Only `deliver` reads the room, since the store may be changing it at any other time."""

    def __init__(self) -> None:
        self.connections: set[Connection] = set()
        self.presence = Presence()
        self.live_view = LiveView()
        self.left_at = self.host_here_at = time.monotonic()
        self.last_notified: Part | None = None
        # As of the last delivery:
        self.position = 0
        self.host: SeatNumber = 0
        self.owner: SeatNumber = 0
        self.race_is_running = False
        self.players: list[SeatNumber] = []
        self.on_leaving: commands.Command | None = None  # run when a member's last socket closes
        self.size = 0  # of the game's grid
        self.pointers: dict[SeatNumber, int] = {}  # the stream of each cursor's shared board
        self._racers = 0
        self._progress: dict[SeatNumber, int] = {}
        # As last sent:
        self._sent_progress: dict[SeatNumber, int] = {}
        self._progress_at = 0.0
        self._sent_presence: frames.Presence | None = None

    async def deliver(
        self, update: RoomUpdate, newcomers: set[Connection]
    ) -> set[tuple[Connection, int]]:
        """Send each socket its events or a whole state. Returns the (socket, stream) pairs sent."""
        room, streams = update.room, defaultdict[int, list[e.Record]](list)
        for record in update.records:
            streams[record.stream].append(record)
        room_records = streams.pop(ROOM_STREAM, [])
        new_scene = update.reloaded or any(isinstance(r.event, e.SceneChange) for r in room_records)
        # On a first delivery, even if the store still held the room for earlier sockets.
        new_scene |= not self.position
        self.position = room.state.position
        if new_scene or room_records:
            await self._refresh_from(room)
        self._count_progress(room, streams, new_scene)
        every_board = new_scene or room_records or newcomers
        self.live_view.copy_from(room.state, None if every_board else streams)

        followers = [c for c in self.connections if c.seat and c not in newcomers]
        sent = set()
        if not update.reloaded:
            encoded: dict[tuple[int, str], str] = {}
            for connection in followers:
                if (stream := connection.stream) and stream in streams:
                    if (key := (stream, connection.language)) not in encoded:
                        encoded[key] = _events(room, stream, streams[stream], connection.language)
                    await connection.send(encoded[key])
                    sent.add((connection, stream))
        if room_records and not new_scene:
            frame = _events(room, ROOM_STREAM, room_records)
            for connection in followers:
                await connection.send(frame)
                sent.add((connection, ROOM_STREAM))
        # Removing a member moves everyone behind them up a place.
        new_places = any(isinstance(r.event, e.Kicked | e.Readmitted) for r in room_records)
        if not (new_scene or new_places):  # then only a watcher who has just been given a board
            seats = {r.event.who for r in room_records if isinstance(r.event, e.RoleChanged)}
            followers = [
                c
                for c in (followers if seats else ())
                if c.seat in seats and c.stream != view.stream_for(room.state, c.seat)
            ]
        for connection in [*newcomers, *followers]:
            await self._send_state(room, connection)
        return sent

    async def broadcast(self, frame: str) -> None:
        for connection in list(self.connections):
            if connection.seat:
                await connection.send(frame)

    async def send_point(self, stream: int, frame: str) -> None:
        for connection in list(self.connections):
            if connection.stream == stream:
                await connection.send(frame)

    async def send_presence(self) -> None:
        summary = self.presence.summary(part_of(self.connections))
        if summary == self._sent_presence:
            return
        self._sent_presence = summary
        # A socket gets the cursors on its own board, so a team's stay within the team.
        cursors = defaultdict[int | None, dict[SeatNumber, int]](dict)
        for seat, cell in summary.cursors.items():
            if seat in self.pointers:
                cursors[self.pointers[seat]][seat] = cell
        bare = protocol.encode(structs.replace(summary, cursors={}))
        encoded = {
            s: protocol.encode(structs.replace(summary, cursors=c)) for s, c in cursors.items()
        }
        for connection in list(self.connections):
            if connection.seat:
                await connection.send(encoded.get(connection.stream, bare))

    async def send_progress(self) -> bool:
        """Send the changed counts, unless it is too soon. Returns whether none is left to send."""
        changed = dict(self._progress.items() - self._sent_progress.items())
        if changed:
            if time.monotonic() - self._progress_at < self._racers * PROGRESS_SECONDS_A_RACER:
                return False
            self._sent_progress |= changed
            self._progress_at = time.monotonic()
            await self.broadcast(protocol.encode(frames.Progress(filled=changed)))
        return True

    async def _refresh_from(self, room: LoadedRoom) -> None:
        state, game = room.state, room.state.game
        if self.host != state.host:
            self.host_here_at = time.monotonic()
        self.host, self.owner, self.players = state.host, state.owner, state.players
        self.race_is_running = bool(state.running and state.mode.rules.many_boards)
        if state.quick:  # a place in the queue, or in a rematch, is held by being connected
            self.on_leaving = (commands.Ready if game else commands.Role)(False, id=None)
        self.size, self.pointers = game.deal.puzzle.size if game else 0, view.pointers(state)
        for connection in list(self.connections):
            if state.closed:
                await connection.refuse(Refusal(Reason.CLOSED))
            elif connection.seat and state.members[connection.seat].kicked:
                await connection.refuse(Refusal(Reason.KICKED))
            elif connection.seat not in self.pointers:
                connection.cursor = None

    def _count_progress(
        self, room: LoadedRoom, streams: dict[int, list[e.Record]], new_scene: bool
    ) -> None:
        game = room.state.game
        if new_scene:
            self._progress = view.progress(room.state)
            self._sent_progress, self._racers = self._progress.copy(), len(self._progress)
        elif game and self._racers:
            for stream, records in streams.items():
                seats = game.at_board(stream) if game.teams else [records[0].seat]
                self._progress |= dict.fromkeys(seats, game.boards[stream].filled())

    async def _send_state(self, room: LoadedRoom, connection: Connection) -> None:
        seat = room.seats.get(connection.user_id)
        if seat is None:
            await connection.refuse(Refusal(Reason.NO_SESSION))
            return
        first, connection.seat = not connection.seat, seat
        if connection.stream != (stream := view.stream_for(room.state, seat)):
            connection.stream, connection.cursor = stream, None
            self._sent_presence = None  # this board has other cursors on it
        with translation.override(connection.language):
            frame = view.state(room.state, room.code, room.names, seat, clock.now())
        # Use the counts that the others were last sent, so the next `progress` fits this socket
        # too.
        frame.progress = self._sent_progress
        await connection.send(protocol.encode(frame))
        if first:
            self._sent_presence = None


def _events(room: LoadedRoom, stream: int, records: list[e.Record], language: str = "") -> str:
    # Only a hint has words, and switching the language would slow every move.
    has_words = any(isinstance(record.event, e.Hinted) for record in records)
    with translation.override(language) if has_words else nullcontext():
        events = [view.event(room.state, room.code, room.names, record) for record in records]
    return protocol.encode(frames.Events(stream=stream, events=events))
