"""The sockets that one process has open to one room, and what each is sent."""

import time
from collections import defaultdict
from collections.abc import Collection
from contextlib import nullcontext

from django.utils import translation
from msgspec import structs

from play.game import commands, frames, view
from play.game import events as e
from play.game.refusal import Reason, Refusal
from play.game.values import ROOM_STREAM, SeatNumber
from play.live import protocol
from play.live.connection import Connection
from play.live.field_frames import FieldFrames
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
        self.field = FieldFrames()
        self.left_at = self.host_here_at = time.monotonic()
        self.last_notified: Part | None = None
        self._followers: dict[int, set[Connection]] = {}  # of each board, by its stream
        # As of the last delivery:
        self.position = 0
        self.is_large = False
        self.host: SeatNumber = 0
        self.owner: SeatNumber = 0
        self.race_is_running = False
        self.players: set[SeatNumber] = set()
        self.on_leaving: commands.Command | None = None  # run when a member's last socket closes
        self.size = 0  # of the game's grid
        self.pointers: dict[SeatNumber, int] = {}  # the stream of each cursor's shared board
        self._racers = 0
        self._progress: dict[SeatNumber, int] = {}
        # As last sent:
        self._sent_progress: dict[SeatNumber, int] = {}
        self._progress_at = 0.0
        self._sent_presence: frames.Presence | None = None

    @property
    def presence_is_owed(self) -> bool:
        return self._sent_presence is None and not self.is_large

    def remove(self, connection: Connection) -> None:
        self.connections.remove(connection)
        self._follow(connection, None)
        self.field.forget(connection)
        self.left_at = time.monotonic()

    def deliver(
        self, update: RoomUpdate, newcomers: set[Connection]
    ) -> set[tuple[Connection, int]]:
        """Send each socket its events or a whole state. Returns the (socket, stream) pairs sent."""
        room, streams = update.room, defaultdict[int, list[e.Record]](list)
        for record in update.records:
            streams[record.stream].append(record)
        room_records = streams.pop(ROOM_STREAM, [])
        # A first delivery is a new scene, even if the store held the room for earlier sockets.
        new_scene = update.reloaded or not self.position
        self.position = room.state.position
        if new_scene or room_records:
            was_large = self.is_large
            self._refresh_from(room)
            changes = (e.SceneChange | e.OptionEvent) if self.is_large else e.SceneChange
            if self.is_large != was_large:
                new_scene, self._sent_presence = True, None
            new_scene |= any(isinstance(record.event, changes) for record in room_records)
        every_board = new_scene or room_records or newcomers
        self.live_view.copy_from(room.state, None if every_board else streams)

        sent = set() if update.reloaded else self._send_moves(room, streams, newcomers)
        if self.is_large:
            self.field.is_stale |= bool(update.records)
            if new_scene or self.field.wants_a_look:
                self.field.look(room, self.presence.summary(part_of(self.connections)))
        else:
            self._count_progress(room, streams, new_scene)
            if room_records and not new_scene:
                sent |= self._send_room_events(room, room_records, newcomers)
        if every_board:
            self._send_states(room, newcomers | self._owed_a_state(room, room_records, new_scene))
        return sent

    def broadcast(self, frame: str) -> None:
        for connection in self.connections:
            if connection.seat:
                connection.send(frame)

    def send_point(self, stream: int, frame: str) -> None:
        for connection in self._followers.get(stream, ()):
            connection.send(frame)

    def send_presence(self) -> None:
        if self.is_large:
            self.field.is_stale = True
            return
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
        for connection in self.connections:
            if connection.seat:
                connection.send(encoded.get(connection.stream, bare))

    def send_progress(self) -> bool:
        """Send the changed counts, unless it is too soon. Returns whether none is left to send."""
        changed = dict(self._progress.items() - self._sent_progress.items())
        if changed and not self.is_large:
            if time.monotonic() - self._progress_at < self._racers * PROGRESS_SECONDS_A_RACER:
                return False
            self._sent_progress |= changed
            self._progress_at = time.monotonic()
            self.broadcast(protocol.encode(frames.Progress(filled=changed)))
        return True

    def _refresh_from(self, room: LoadedRoom) -> None:
        state, game = room.state, room.state.game
        if self.host != state.host:
            self.host_here_at = time.monotonic()
        self.host, self.owner, self.players = state.host, state.owner, set(state.players)
        self.is_large = view.is_large(state)
        self.race_is_running = bool(state.running and state.mode.rules.many_boards)
        if state.quick:  # a place in the queue, or in a rematch, is held by being connected
            self.on_leaving = (commands.Ready if game else commands.Role)(False, id=None)
        self.size, self.pointers = game.deal.puzzle.size if game else 0, view.pointers(state)
        for connection in self.connections:
            if state.closed:
                connection.refuse(Refusal(Reason.CLOSED))
            elif connection.seat and state.members[connection.seat].kicked:
                connection.refuse(Refusal(Reason.KICKED))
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

    def _send_moves(
        self, room: LoadedRoom, streams: dict[int, list[e.Record]], newcomers: set[Connection]
    ) -> set[tuple[Connection, int]]:
        sent = set()
        for stream, records in streams.items():
            encoded: dict[str, str] = {}
            for connection in self._followers.get(stream, ()):
                if connection not in newcomers:
                    if (language := connection.language) not in encoded:
                        encoded[language] = _events(room, stream, records, language)
                    connection.send(encoded[language])
                    sent.add((connection, stream))
        return sent

    def _send_room_events(
        self, room: LoadedRoom, records: list[e.Record], newcomers: set[Connection]
    ) -> set[tuple[Connection, int]]:
        followers = [c for c in self.connections if c.seat and c not in newcomers]
        frame = _events(room, ROOM_STREAM, records)
        for connection in followers:
            connection.send(frame)
        return {(connection, ROOM_STREAM) for connection in followers}

    def _owed_a_state(
        self, room: LoadedRoom, records: list[e.Record], new_scene: bool
    ) -> set[Connection]:
        events = [record.event for record in records]
        # Removing a member moves everyone behind them up a place.
        new_places = any(isinstance(event, e.Kicked | e.Readmitted) for event in events)
        if new_scene or (new_places and not self.is_large):
            return {c for c in self.connections if c.seat}
        if self.is_large:  # it sends no room events, so those whom one concerns get a state
            seats = {event.who for event in events if isinstance(event, e.MemberEvent)}
            seats |= {record.seat for record in records}
            return {c for c in self.connections if c.seat in seats and c.seat} if seats else set()
        # A watcher who has just been given a board.
        seats = {event.who for event in events if isinstance(event, e.RoleChanged)}
        return {
            c
            for c in (self.connections if seats else ())
            if c.seat in seats and c.stream != view.stream_for(room.state, c.seat)
        }

    def _send_states(self, room: LoadedRoom, connections: Collection[Connection]) -> None:
        by_language = defaultdict(list)
        for connection in connections:
            if not connection.closed:
                by_language[connection.language].append(connection)
        field = self.field.latest if self.is_large else None
        for language, readers in by_language.items():
            with translation.override(language):
                scene = view.Scene(room.state, room.code, room.names, clock.now(), field)
                for connection in readers:
                    self._send_state(room, scene, connection)

    def _send_state(self, room: LoadedRoom, scene: view.Scene, connection: Connection) -> None:
        seat = room.seats.get(connection.user_id)
        if seat is None:
            connection.refuse(Refusal(Reason.NO_SESSION))
            return
        first, connection.seat = not connection.seat, seat
        stream = view.stream_for(room.state, seat)
        if first or connection.stream != stream:
            self._follow(connection, stream)
            self._sent_presence = None  # it has had none with this board's cursors
        frame = scene.state(seat, self.field.sought_by(connection))
        if self.is_large:
            self.field.sent_a_state(connection)
        else:  # with the counts that the others were last sent, the next `progress` fits it too
            frame.progress = self._sent_progress
        connection.send(protocol.encode(frame))

    def _follow(self, connection: Connection, stream: int | None) -> None:
        if connection.stream:
            self._followers[connection.stream].remove(connection)
            if not self._followers[connection.stream]:
                del self._followers[connection.stream]
        if stream:
            self._followers.setdefault(stream, set()).add(connection)
        connection.stream, connection.cursor = stream, None


def _events(room: LoadedRoom, stream: int, records: list[e.Record], language: str = "") -> str:
    # Only a hint has words, and switching the language would slow every move.
    has_words = e.Hinted in [type(record.event) for record in records]
    with translation.override(language) if has_words else nullcontext():
        events = [view.event(room.state, room.code, room.names, record) for record in records]
    return protocol.encode(frames.Events(stream=stream, events=events))
