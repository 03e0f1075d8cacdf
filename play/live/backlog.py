"""The requests that wait for the hub's writer, and which of them go in its next batch."""

import time
from collections import Counter
from dataclasses import dataclass

from play.live.connection import Connection
from play.rooms.store import Request

MAX_BATCH = 500
MAX_A_PLAYER_A_BATCH = 2


@dataclass(slots=True, eq=False)
class SocketRequest(Request):
    """A request, and the socket that its answer goes to."""

    live: bool = True
    connection: Connection | None = None
    wants_state: bool = False


class Backlog:
    """Each room's commands keep their order of arrival, since places and deadlines follow it."""

    def __init__(self) -> None:
        self.pending: list[SocketRequest] = []
        # By room: since when another process has held it, and the commands that wait for it.
        self.set_aside: dict[int, tuple[float, list[SocketRequest]]] = {}

    def next_batch(self) -> list[SocketRequest]:
        batch, self.pending = fair_batch(self.pending)
        return batch

    def workable(self, batch: list[SocketRequest]) -> list[SocketRequest]:
        """Less the requests for rooms that are set aside, and states for clients that have left."""
        kept = []
        for request in batch:
            client = request.connection
            if request.wants_state and client and client.closed and client.waiting == 1:
                continue  # with more waiting, this may be the join that its moves depend on
            if request.room_id in self.set_aside and not request.read_only:
                self.set_aside[request.room_id][1].append(request)
            else:
                kept.append(request)
        return kept

    def put_aside(self, room_id: int) -> None:
        self.set_aside[room_id] = (time.monotonic(), [])

    def take_back(self, room_id: int) -> None:
        """Call this between batches."""
        self.pending[:0] = self.set_aside.pop(room_id)[1]


def fair_batch(pending: list[SocketRequest]) -> tuple[list[SocketRequest], list[SocketRequest]]:
    """Split into this batch and the rest, so that one player's burst delays no other room."""
    first, taken, last_of_room = pending[:MAX_BATCH], Counter[int | None](), {}
    for index, request in enumerate(first):
        count = taken[request.user_id] = taken.get(request.user_id, 0) + 1
        if request.user_id is None or count <= MAX_A_PLAYER_A_BATCH:
            last_of_room[request.room_id] = index
    now, later = list[SocketRequest](), list[SocketRequest]()
    for index, request in enumerate(first):
        (now if index <= last_of_room.get(request.room_id, -1) else later).append(request)
    return now, later + pending[MAX_BATCH:]
