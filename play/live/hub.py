"""This process's one writer: it batches what is pending, stores it, and only then answers."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from play.game import commands as c
from play.game import frames
from play.game.refusal import Reason, Refusal, require
from play.game.values import ROOM_STREAM
from play.live import metrics, protocol
from play.live.answers import Answers
from play.live.connection import Connection
from play.live.notifier import Notice, Notifier
from play.live.room_sockets import RoomSockets
from play.live.threads import DatabaseThread
from play.models import clock
from play.rooms.outages import DATABASE_DOWN, OutageDetector
from play.rooms.store import Request, RoomUpdate, Store

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_BATCH = 500
MAX_A_PLAYER_A_BATCH = 2
MAX_WAITING = 1000  # unanswered commands of one socket
MAX_SOCKETS_A_PLAYER = 16
SLOW_COMMIT_SECONDS = 3.0  # after which players are told that their moves are waiting


@dataclass(slots=True, eq=False)
class SocketRequest(Request):
    """A request, and the socket that its answer goes to."""

    live: bool = True
    connection: Connection | None = None
    wants_state: bool = False


def fair_batch(pending: list[SocketRequest]) -> tuple[list[SocketRequest], list[SocketRequest]]:
    """Split into this batch and the rest, so that one player's burst delays no other room.

    Each room's requests keep the order of their arrival, since places and deadlines follow it.
    """
    first, taken, last_of_room = pending[:MAX_BATCH], Counter[int | None](), {}
    for index, request in enumerate(first):
        taken[request.user_id] += 1
        if request.user_id is None or taken[request.user_id] <= MAX_A_PLAYER_A_BATCH:
            last_of_room[request.room_id] = index
    now, later = list[SocketRequest](), list[SocketRequest]()
    for index, request in enumerate(first):
        (now if index <= last_of_room.get(request.room_id, -1) else later).append(request)
    return now, later + pending[MAX_BATCH:]


class Hub:
    def __init__(self) -> None:
        self.room_sockets: dict[int, RoomSockets] = {}
        self.presence_changed: set[int] = set()  # the ids of rooms, until the next summary
        self.progress_changed: set[int] = set()
        self.notifier = Notifier(self._on_notice)
        self._store = Store()
        self._outages = OutageDetector()
        self._writer = DatabaseThread("writer")
        self._answers = Answers(self.submit)
        self._pending: list[SocketRequest] = []
        self._work = asyncio.Event()
        self._idle = asyncio.Event()
        self._catching_up: set[int] = set()
        self._timers: dict[int, tuple[int, asyncio.TimerHandle]] = {}
        self._sockets_of_user: Counter[int] = Counter()
        self._storage_ok = True

    def connections(self) -> list[Connection]:
        return [c for sockets in self.room_sockets.values() for c in sockets.connections]

    # Called by consumers, timers and the poller

    async def connect(self, connection: Connection, watch: bool) -> None:
        require(
            self._sockets_of_user[connection.user_id] < MAX_SOCKETS_A_PLAYER,
            Reason.TOO_MANY_SOCKETS,
        )
        self._sockets_of_user[connection.user_id] += 1
        self.room_sockets.setdefault(connection.room_id, RoomSockets()).connections.add(connection)
        metrics.sockets.inc()
        self.submit(connection, c.Join(id=None, watch=watch), wants_state=True)
        if not self._storage_ok:
            await connection.send(protocol.encode(frames.Storage(ok=False)))

    def disconnect(self, connection: Connection) -> None:
        connection.closed = True
        sockets = self.room_sockets.get(connection.room_id)
        if sockets is None or connection not in sockets.connections:
            return
        sockets.connections.remove(connection)
        sockets.left_at = time.monotonic()
        self._sockets_of_user[connection.user_id] -= 1
        if not self._sockets_of_user[connection.user_id]:
            del self._sockets_of_user[connection.user_id]
        metrics.sockets.dec()
        self.presence_changed.add(connection.room_id)
        if sockets.on_leaving and all(c.seat != connection.seat for c in sockets.connections):
            self._queue(SocketRequest(connection.room_id, connection.user_id, sockets.on_leaving))

    def submit(
        self, connection: Connection, command: c.Command | None, wants_state: bool = False
    ) -> None:
        require(connection.waiting < MAX_WAITING, Reason.TOO_FAST)
        connection.waiting += 1
        request = SocketRequest(
            connection.room_id, connection.user_id, command, read_only=command is None
        )
        request.connection, request.wants_state = connection, wants_state
        self._queue(request)

    def wake(self, room_id: int) -> None:
        """Have a room do what is due, such as ending a countdown or a race."""
        self._timers.pop(room_id, None)
        # During an outage, leave it for the poller to find, so that the queue stays short.
        if self._storage_ok:
            self._queue(SocketRequest(room_id))

    def catch_up(self, room_id: int, head: int) -> None:
        """Read a room's new events, if its log goes past the last position sent to its sockets."""
        sockets = self.room_sockets.get(room_id)
        if sockets and head > sockets.position and room_id not in self._catching_up:
            self._catching_up.add(room_id)
            self._queue(SocketRequest(room_id, read_only=True))

    def release(self, room_id: int) -> None:
        """Let an empty room leave memory."""
        del self.room_sockets[room_id]
        self._work.set()

    async def flushed(self) -> None:
        await self._idle.wait()

    # The writer

    async def run(self) -> None:
        while True:
            if not self._pending:
                self._forget_empty_rooms()
                self._work.clear()
                self._idle.set()
                try:
                    async with asyncio.timeout(self._outages.seconds_to_beat):
                        await self._work.wait()
                except TimeoutError:
                    await self._until_stored(self._outages.beat)
                continue
            batch, self._pending = fair_batch(self._pending)
            self._catching_up.clear()
            await self._process(batch)
            if len(self._store.rooms) > len(self.room_sockets):
                self._forget_empty_rooms()

    def _queue(self, request: SocketRequest) -> None:
        self._pending.append(request)
        self._idle.clear()
        self._work.set()

    def _commit(self, batch: list[SocketRequest]) -> dict[int, RoomUpdate]:
        self._outages.beat()
        with metrics.commit_time.time():
            return self._store.commit(batch)

    async def _process(self, batch: list[SocketRequest]) -> None:
        try:
            updates = await self._until_stored(partial(self._commit, batch))
        except Exception:
            if len(batch) > 1:  # halve the batch until the request that fails is alone
                await self._process(batch[: len(batch) // 2])
                await self._process(batch[len(batch) // 2 :])
                return
            fields = {"room": batch[0].room_id, "user": batch[0].user_id}
            logger.exception("A room failed on %r", batch[0].command, extra={"fields": fields})
            batch[0].refusal, updates = Refusal(Reason.INTERNAL), {}
            if batch[0].wants_state:  # without a state the socket is of no use
                batch[0].refusal = Refusal(Reason.RESTARTING)
        by_room = defaultdict(list)
        for request in batch:
            by_room[request.room_id].append(request)
        for room_id, requests in by_room.items():
            await self._deliver(room_id, updates.get(room_id), requests)

    async def _until_stored(self, commit: Callable[[], T]) -> T:
        """Retry until the database is back. Commands' ids keep a retry from storing them twice."""
        failures = 0
        while True:
            attempt = self._writer.run(commit)
            if not (await asyncio.wait([attempt], timeout=SLOW_COMMIT_SECONDS))[0]:
                await self._report_storage(False, "a commit is taking seconds")
            try:
                result = await attempt
            except DATABASE_DOWN as error:
                failures += 1
                if failures > 1:  # the first may be only a stale connection, or a deadlock
                    await self._report_storage(False, str(error))
                    await asyncio.sleep(min(0.1 * failures, 1))
            else:
                await self._report_storage(True)
                return result

    async def _report_storage(self, ok: bool, cause: str = "") -> None:
        if ok == self._storage_ok:
            return
        self._storage_ok = ok
        if ok:
            logger.info("The database is back.")
        else:
            logger.warning("Moves are waiting for the database: %s", cause.partition("\n")[0])
        frame = protocol.encode(frames.Storage(ok=ok))
        for connection in self.connections():
            await connection.send(frame)

    async def _deliver(
        self, room_id: int, update: RoomUpdate | None, requests: list[SocketRequest]
    ) -> None:
        sent: set[tuple[Connection, int]] = set()
        if update:
            if update.written:
                self.notifier.notify("head", room_id, update.room.state.position)
                metrics.moves.inc(sum(record.stream != ROOM_STREAM for record in update.written))
            self._set_timer(room_id, update.room.state.due_at)
            if sockets := self.room_sockets.get(room_id):
                newcomers = {
                    request.connection
                    for request in requests
                    if request.connection and request.wants_state and not request.refusal
                }
                sent = await sockets.deliver(update, newcomers)
                if newcomers:
                    self.presence_changed.add(room_id)
                if update.room.state.mode.rules.race:
                    self.progress_changed.add(room_id)
        for request in requests:
            if connection := request.connection:
                connection.waiting -= 1
                if not (request.record and (connection, request.record.stream) in sent and update):
                    await self._answers.answer(connection, request, update.room if update else None)

    def _set_timer(self, room_id: int, due_at: int | None) -> None:
        was, timer = self._timers.get(room_id, (None, None))
        if due_at == was:
            return
        if timer:
            timer.cancel()
            del self._timers[room_id]
        if due_at is not None:
            delay = max(due_at - clock.now() + 1, 10) / 1000
            timer = asyncio.get_running_loop().call_later(delay, self.wake, room_id)
            self._timers[room_id] = (due_at, timer)

    def _forget_empty_rooms(self) -> None:
        for room_id in self._store.rooms.keys() - self.room_sockets.keys():
            del self._store.rooms[room_id]
            self._set_timer(room_id, None)  # the poller finds its deadline in the database
        metrics.rooms.set(len(self._store.rooms))

    async def _on_notice(self, process: str, notice: Notice) -> None:
        kind, room_id, content = notice
        sockets = self.room_sockets.get(room_id)
        if sockets is None:
            return
        if kind == "head":
            self.catch_up(room_id, content)
        elif kind == "point":
            await sockets.send_point(*content)
        elif kind == "presence":
            if sockets.presence.update_from(process, content):
                # That process is new here, so send it our presence too.
                sockets.last_notified = None
            self.presence_changed.add(room_id)
