"""Keeping a large room's sockets up to date, at a cost in proportion to their number.

The room is looked at once a round, and its sockets are sent that look a few at a time, so that no
move waits to be read while a thousand frames are built.
"""

import math
import time
from collections.abc import Iterable

from play.game import frames, view
from play.game.field import Field
from play.live import protocol
from play.live.connection import Connection
from play.rooms.loaded import LoadedRoom

ROUND_SECONDS = 2.0


class FieldFrames:
    def __init__(self) -> None:
        self.latest: Field | None = None
        self.is_stale = False
        self._looked_at = 0.0
        self._sockets: dict[Connection, str] = {}  # and the name that each is looking for
        self._owed: dict[Connection, None] = {}  # those yet to have the latest look, in order
        self._ahead: set[Connection] = set()  # those sent a state since it
        self._without_chat: set[Connection] = set()  # those yet to have its latest lines

    @property
    def wants_a_look(self) -> bool:
        is_time = time.monotonic() - self._looked_at >= ROUND_SECONDS
        return self.is_stale and is_time and not self._owed

    def look(self, room: LoadedRoom, presence: frames.Presence) -> None:
        before, self.latest = self.latest, view.field(room.state, room.names, presence)
        self.is_stale, self._looked_at = False, time.monotonic()
        self._ahead = set()
        if before is None or before.chat != self.latest.chat:
            self._without_chat = set(self._sockets)
        # The host and the projector come first.
        in_order = sorted(self._sockets, key=lambda c: not self._sees_more(c))
        self._owed = dict.fromkeys(in_order)

    def sent_a_state(self, connection: Connection) -> None:
        """A state's own row and chat are newer than the latest look, which must not follow it."""
        self._sockets.setdefault(connection, "")
        self._ahead.add(connection)
        self._owed.pop(connection, None)
        self._without_chat.discard(connection)

    def forget(self, connection: Connection) -> None:
        self.sent_a_state(connection)
        self._ahead.remove(connection)
        del self._sockets[connection]

    def find(self, connection: Connection, name: str) -> None:
        if connection in self._sockets:
            self._sockets[connection] = name
            if connection in self._ahead:
                self.is_stale = True
            else:
                self._owed = {connection: None} | self._owed

    def sought_by(self, connection: Connection) -> str:
        return self._sockets.get(connection, "")

    def send_some(self, seconds: float) -> None:
        """Send the share of a round that falls in so many seconds."""
        count = math.ceil(len(self._sockets) * seconds / ROUND_SECONDS)
        self._send(list(self._owed)[:count])

    def _send(self, connections: Iterable[Connection]) -> None:
        for connection in connections:
            assert self.latest
            del self._owed[connection]
            frame = self.latest.frame(connection.seat, self._sockets[connection])
            if connection in self._without_chat:
                self._without_chat.remove(connection)
                frame.chat = self.latest.chat
            connection.send(protocol.encode(frame))

    def _sees_more(self, connection: Connection) -> bool:
        return self.latest is not None and self.latest.shows_more_to(connection.seat)
