"""Who is in a room right now, across processes. None of it is stored."""

import time
from collections.abc import Iterable

from play.game import frames
from play.game.values import SeatNumber
from play.live.connection import Connection

REPEAT_SECONDS = 5.0  # how often a process resends its presence, in case a notice was lost
FORGET_SECONDS = 3 * REPEAT_SECONDS

# One process's part of a room's presence: the seat, away flag and cursor of each socket.
Part = list[tuple[SeatNumber, bool, int | None]]


def part_of(connections: Iterable[Connection]) -> Part:
    return [(c.seat, c.away, c.cursor) for c in connections if c.seat and not c.closed]


class Presence:
    def __init__(self) -> None:
        self._elsewhere: dict[str, tuple[float, Part]] = {}

    @property
    def is_shared(self) -> bool:
        """Whether another process has lately had sockets in this room."""
        return bool(self._elsewhere)

    def update_from(self, process: str, part: Part | None) -> bool:
        """Store another process's part, and return whether that process is new to this room."""
        new = process not in self._elsewhere
        if part is None:  # it has only said that it is here
            _, part = self._elsewhere.get(process, (0, []))
        self._elsewhere[process] = (time.monotonic(), part)
        return new

    def summary(self, own: Part) -> frames.Presence:
        oldest = time.monotonic() - FORGET_SECONDS
        self._elsewhere = {name: told for name, told in self._elsewhere.items() if told[0] > oldest}
        sockets = [*own, *(socket for _, part in self._elsewhere.values() for socket in part)]
        here = {seat for seat, away, _ in sockets if not away}
        cursors = {seat: cell for seat, away, cell in sockets if cell is not None and not away}
        away = {seat for seat, _, _ in sockets} - here
        return frames.Presence(sorted(here), sorted(away), cursors)
