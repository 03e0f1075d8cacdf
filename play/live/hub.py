"""This process's one writer: it batches what is pending, stores it, and only then answers."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from play.game import commands as c
from play.game.refusal import Reason, Refusal, require
from play.game.values import ROOM_STREAM
from play.live import metrics
from play.live.answers import Answers
from play.live.backlog import Backlog, SocketRequest
from play.live.connection import Connection
from play.live.notifier import Notice, Notifier
from play.live.room_sockets import RoomSockets
from play.live.threads import DatabaseThread
from play.models import clock
from play.rooms.locks import LockedError, locked_rooms
from play.rooms.outages import DATABASE_DOWN, OutageDetector, is_outage
from play.rooms.store import RoomUpdate, Store

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_WAITING = 1000  # unanswered commands of one socket
MAX_SOCKETS_A_PLAYER = 16
SLOW_COMMIT_SECONDS = 3.0  # after which players are told that their moves are waiting
LOCK_CHECK_SECONDS = 0.1  # between looks at the rooms that another process holds


class Hub:
    def __init__(self) -> None:
        self.room_sockets: dict[int, RoomSockets] = {}
        self.presence_changed: set[int] = set()  # the ids of rooms, until the next summary
        self.progress_changed: set[int] = set()
        self.notifier = Notifier(self._on_notice, self._announce_rooms)
        self.draining = False
        self._store = Store(patient=False)
        self._outages = OutageDetector()
        self._writer = DatabaseThread("writer")
        self._answers = Answers(self.submit)
        self._backlog = Backlog()
        self._locks_checked_at = 0.0
        self._work = asyncio.Event()
        self._idle = asyncio.Event()
        self._catching_up: set[int] = set()
        self._timers: dict[int, tuple[int, asyncio.TimerHandle]] = {}
        self._sockets_of_user: Counter[int] = Counter()
        self.storage_ok = True

    def connections(self) -> list[Connection]:
        return [c for sockets in self.room_sockets.values() for c in sockets.connections]

    # Called by admission, dispatch, timers and the poller

    def require_room_for(self, connection: Connection) -> None:
        require(not self.draining, Reason.RESTARTING)
        has = self._sockets_of_user[connection.user_id]
        require(has < MAX_SOCKETS_A_PLAYER, Reason.TOO_MANY_SOCKETS)

    def connect(self, connection: Connection, watch: bool) -> None:
        self._sockets_of_user[connection.user_id] += 1
        if connection.room_id not in self.room_sockets:
            self.room_sockets[connection.room_id] = RoomSockets()
            self.notifier.notify("opened", connection.room_id, None)
        self.room_sockets[connection.room_id].connections.add(connection)
        metrics.sockets.inc()
        self.submit(connection, c.Join(id=None, watch=watch), wants_state=True)
        connection.tell_storage(self.storage_ok)

    def disconnect(self, connection: Connection) -> None:
        connection.closed = True
        sockets = self.room_sockets.get(connection.room_id)
        if sockets is None or connection not in sockets.connections:
            return
        sockets.remove(connection)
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
        request = SocketRequest(connection.room_id, connection.user_id, command, command is None)
        request.connection, request.wants_state = connection, wants_state
        self._queue(request)

    def wake(self, room_id: int) -> None:
        """Have a room do what is due, such as ending a countdown or a race."""
        self._timers.pop(room_id, None)
        # During an outage, leave it for the poller to find, so that the queue stays short.
        if self.storage_ok and room_id not in self._backlog.set_aside:
            self._queue(SocketRequest(room_id))

    def catch_up(self, room_id: int, head: int) -> None:
        """Read a room's new events, if its log goes past the last position sent to its sockets."""
        sockets = self.room_sockets.get(room_id)
        if sockets and head > sockets.position:
            self.look_at(room_id)

    def look_at(self, room_id: int) -> None:
        """Have a room delivered to its sockets, which is the only time that they may read it."""
        if room_id not in self._catching_up:
            self._catching_up.add(room_id)
            self._queue(SocketRequest(room_id, read_only=True))

    def tell_others(self, kind: str, room_id: int, content: object) -> None:
        """Notify the other processes, unless the room's sockets are all known to be here."""
        sockets = self.room_sockets.get(room_id)
        if sockets is None or sockets.presence.is_shared:
            self.notifier.notify(kind, room_id, content)

    def release(self, room_id: int) -> None:
        """Let an empty room leave memory."""
        del self.room_sockets[room_id]
        self._work.set()

    async def flushed(self) -> None:
        await self._idle.wait()

    # The writer

    async def run(self) -> None:
        while True:
            if self._backlog.set_aside:
                await self._check_locks()
            if not self._backlog.pending:
                await self._rest()
                continue
            self._catching_up.clear()
            await self._process(self._backlog.next_batch())
            if len(self._store.rooms) > len(self.room_sockets):
                self._forget_empty_rooms()

    async def _rest(self) -> None:
        self._forget_empty_rooms()
        self._work.clear()
        self._idle.set()
        longest = LOCK_CHECK_SECONDS if self._backlog.set_aside else self._outages.seconds_to_beat
        try:
            async with asyncio.timeout(longest):
                await self._work.wait()
        except TimeoutError:
            await self._until_stored(self._outages.beat)

    def _queue(self, request: SocketRequest) -> None:
        self._backlog.pending.append(request)
        self._idle.clear()
        self._work.set()

    def _commit(self, batch: list[SocketRequest]) -> dict[int, RoomUpdate]:
        self._outages.beat()
        with metrics.commit_time.time():
            return self._store.commit(batch)

    async def _process(self, batch: list[SocketRequest]) -> None:
        if not (batch := self._backlog.workable(batch)):
            return
        try:
            updates = await self._until_stored(partial(self._commit, batch))
        except Exception as error:
            if isinstance(error, LockedError) and await self._set_aside_locked(batch):
                await self._process(batch)
                return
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
            self._deliver(room_id, updates.get(room_id), requests)

    async def _until_stored(self, commit: Callable[[], T]) -> T:
        """Retry until the database is back. Commands' ids keep a retry from storing them twice."""
        failures = 0
        loop = asyncio.get_running_loop()
        while True:
            cause = "a commit is taking seconds"
            slow = loop.call_later(SLOW_COMMIT_SECONDS, self._report_storage, False, cause)
            try:
                result = await self._writer.run(commit)
            except DATABASE_DOWN as error:
                failures += 1
                if failures > 1:  # the first may be only a stale connection, or a deadlock
                    if not await self._writer.run(partial(is_outage, error)):
                        raise
                    self._report_storage(False, str(error))
                    await asyncio.sleep(min(0.1 * failures, 1))
            else:
                self._report_storage(True)
                return result
            finally:
                slow.cancel()

    def _report_storage(self, ok: bool, cause: str = "") -> None:
        if ok == self.storage_ok:
            return
        self.storage_ok = ok
        if ok:
            logger.info("The database is back.")
        else:
            logger.warning("Moves are waiting for the database: %s", cause.partition("\n")[0])
        for connection in self.connections():
            connection.tell_storage(ok)

    # Rooms that another process holds, perhaps because it has frozen

    async def _set_aside_locked(self, batch: list[SocketRequest]) -> bool:
        room_ids = {request.room_id for request in batch if not request.read_only}
        locked = await self._until_stored(partial(locked_rooms, room_ids))
        if len(room_ids) == 1:  # if the room itself is free, it needs some other row that is not
            locked = room_ids
        for room_id in locked:
            self._backlog.put_aside(room_id)
        return bool(locked)

    async def _check_locks(self) -> None:
        if time.monotonic() - self._locks_checked_at < LOCK_CHECK_SECONDS:
            return
        locked = await self._until_stored(partial(locked_rooms, set(self._backlog.set_aside)))
        self._locks_checked_at = time.monotonic()
        for room_id, (since, _) in list(self._backlog.set_aside.items()):
            if room_id not in locked:
                self._backlog.take_back(room_id)
            if sockets := self.room_sockets.get(room_id):
                is_slow = room_id in locked and time.monotonic() - since > SLOW_COMMIT_SECONDS
                for connection in sockets.connections:
                    connection.tell_storage(not is_slow)
                    connection.greeted.set()

    # After a commit

    def _deliver(
        self, room_id: int, update: RoomUpdate | None, requests: list[SocketRequest]
    ) -> None:
        sent: set[tuple[Connection, int]] = set()
        if update:
            if update.written:
                self.tell_others("head", room_id, update.room.state.position)
                metrics.moves.inc(sum([record.stream != ROOM_STREAM for record in update.written]))
            self._set_timer(room_id, update.room.state.due_at)
            if sockets := self.room_sockets.get(room_id):
                newcomers = {
                    request.connection
                    for request in requests
                    if request.wants_state and request.connection and not request.refusal
                }
                sent = sockets.deliver(update, newcomers)
                if newcomers or sockets.presence_is_owed:
                    self.presence_changed.add(room_id)
                if update.room.state.mode.rules.race:
                    self.progress_changed.add(room_id)
        for request in requests:
            if connection := request.connection:
                connection.waiting -= 1
                if not (request.record and (connection, request.record.stream) in sent and update):
                    self._answers.answer(connection, request, update.room if update else None)
                if request.wants_state:
                    connection.greeted.set()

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

    # Other processes

    def _announce_rooms(self) -> None:
        for room_id in self.room_sockets:
            self.notifier.notify("opened", room_id, None)

    def _on_notice(self, process: str, notice: Notice) -> None:
        kind, room_id, content = notice
        sockets = self.room_sockets.get(room_id)
        if sockets is None:
            return
        if kind == "head":
            self.catch_up(room_id, content)
        elif kind == "point":
            sockets.send_point(*content)
        elif kind in ("opened", "presence"):
            if sockets.presence.update_from(process, content) or kind == "opened":
                # That process is new here, and has been told nothing so far.
                self.notifier.notify("head", room_id, sockets.position)
                sockets.last_notified = None
            self.presence_changed.add(room_id)
