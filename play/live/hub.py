"""This process's one writer: it batches what is pending, stores it, and only then answers."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from play import clock
from play.game import commands as c
from play.game.refusal import Refusal, Why, require
from play.game.values import ROOM_STREAM
from play.live import metrics, protocol
from play.live.answers import Answers
from play.live.audience import Audience
from play.live.bell import Bell, Ring
from play.live.connection import Connection
from play.live.outages import OutageDetector
from play.live.store import News, Request, Store
from play.live.threads import OUTAGES, DatabaseThread

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_BATCH = 500
MAX_A_PLAYER_A_BATCH = 2
MAX_WAITING = 1000  # unanswered commands of one socket
MAX_SOCKETS_A_PLAYER = 16
SLOW_COMMIT_SECONDS = 3.0  # after which players are told that their moves are waiting


@dataclass(slots=True, eq=False)
class Errand(Request):
    """A request, and the socket that its answer goes to."""

    connection: Connection | None = None
    wants_state: bool = False


def fair_batch(pending: list[Errand]) -> tuple[list[Errand], list[Errand]]:
    """What to store now, and what later. One player's burst must not lengthen everyone's wait."""
    now, later, taken = list[Errand](), list[Errand](), Counter[int | None]()
    for index, errand in enumerate(pending):
        if len(now) == MAX_BATCH:
            return now, later + pending[index:]
        taken[errand.user_id] += 1
        is_fair = errand.user_id is None or taken[errand.user_id] <= MAX_A_PLAYER_A_BATCH
        (now if is_fair else later).append(errand)
    return now, later


class Hub:
    def __init__(self) -> None:
        self.audiences: dict[int, Audience] = {}
        self.stirred: set[int] = set()  # rooms whose presence may have changed
        self.racing: set[int] = set()  # rooms whose progress may have
        self.bell = Bell(self._hear)
        self._store = Store()
        self._outages = OutageDetector()
        self._writer = DatabaseThread("writer")
        self._answers = Answers(self.submit)
        self._pending: list[Errand] = []
        self._work = asyncio.Event()
        self._idle = asyncio.Event()
        self._behind: set[int] = set()
        self._timers: dict[int, tuple[int, asyncio.TimerHandle]] = {}
        self._sockets: Counter[int] = Counter()
        self._storage_ok = True

    # What sockets and timers ask

    async def connect(self, connection: Connection, watch: bool) -> None:
        require(self._sockets[connection.user_id] < MAX_SOCKETS_A_PLAYER, Why.TOO_MANY_SOCKETS)
        self._sockets[connection.user_id] += 1
        if connection.room_id not in self.audiences:
            self.audiences[connection.room_id] = Audience()
        self.audiences[connection.room_id].connections.add(connection)
        metrics.sockets.inc()
        self.submit(connection, c.Join(id=None, watch=watch), wants_state=True)
        if not self._storage_ok:
            await connection.send(protocol.frame("storage", ok=False))

    def disconnect(self, connection: Connection) -> None:
        connection.closed = True
        audience = self.audiences.get(connection.room_id)
        if audience is None or connection not in audience.connections:
            return
        audience.connections.remove(connection)
        audience.left_at = time.monotonic()
        self._sockets[connection.user_id] -= 1
        if not self._sockets[connection.user_id]:
            del self._sockets[connection.user_id]
        metrics.sockets.dec()
        self.stirred.add(connection.room_id)
        if audience.on_leaving and all(c.seat != connection.seat for c in audience.connections):
            self._queue(Errand(connection.room_id, connection.user_id, audience.on_leaving))

    def submit(
        self, connection: Connection, command: c.Command | None, wants_state: bool = False
    ) -> None:
        require(connection.waiting < MAX_WAITING, Why.TOO_FAST)
        connection.waiting += 1
        errand = Errand(connection.room_id, connection.user_id, command, read_only=command is None)
        errand.connection, errand.wants_state = connection, wants_state
        self._queue(errand)

    def wake(self, room_id: int) -> None:
        """Have a room do whatever its time has come for."""
        self._timers.pop(room_id, None)
        if self._storage_ok:  # otherwise the watch finds it again, and the queue stays short
            self._queue(Errand(room_id))

    def notice(self, room_id: int, head: int) -> None:
        """Catch up, if another process has written past what we have sent."""
        audience = self.audiences.get(room_id)
        if audience and head > audience.position and room_id not in self._behind:
            self._behind.add(room_id)
            self._queue(Errand(room_id, read_only=True))

    def release(self, room_id: int) -> None:
        """Let an empty room leave memory."""
        del self.audiences[room_id]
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
            self._behind.clear()
            await self._process(batch)
            if len(self._store.rooms) > len(self.audiences):
                self._forget_empty_rooms()

    def _queue(self, errand: Errand) -> None:
        self._pending.append(errand)
        self._idle.clear()
        self._work.set()

    def _commit(self, batch: list[Errand]) -> dict[int, News]:
        self._outages.beat()
        with metrics.commit_time.time():
            return self._store.commit(batch)

    async def _process(self, batch: list[Errand]) -> None:
        try:
            news = await self._until_stored(partial(self._commit, batch))
        except Exception:
            if len(batch) > 1:  # halve it until the one at fault stands alone
                await self._process(batch[: len(batch) // 2])
                await self._process(batch[len(batch) // 2 :])
                return
            fields = {"room": batch[0].room_id, "user": batch[0].user_id}
            logger.exception("A room failed on %r", batch[0].command, extra={"fields": fields})
            batch[0].refusal, news = Refusal(Why.INTERNAL), {}
            if batch[0].wants_state:  # without a state the socket is of no use
                batch[0].refusal = Refusal(Why.RESTARTING)
        by_room = defaultdict(list)
        for errand in batch:
            by_room[errand.room_id].append(errand)
        for room_id, errands in by_room.items():
            await self._deliver(room_id, news.get(room_id), errands)

    async def _until_stored(self, commit: Callable[[], T]) -> T:
        """Moves wait out an outage. A commit that did land is found again by its commands' ids."""
        failures = 0
        while True:
            attempt = self._writer.run(commit)
            if not (await asyncio.wait([attempt], timeout=SLOW_COMMIT_SECONDS))[0]:
                await self._tell_storage(False, "a commit is taking seconds")
            try:
                news = await attempt
            except OUTAGES as error:
                failures += 1
                if failures > 1:  # the first may be only a stale connection, or a deadlock
                    await self._tell_storage(False, str(error))
                    await asyncio.sleep(min(0.1 * failures, 1))
            else:
                await self._tell_storage(True)
                return news

    async def _tell_storage(self, ok: bool, cause: str = "") -> None:
        if ok == self._storage_ok:
            return
        self._storage_ok = ok
        if ok:
            logger.info("The database is back.")
        else:
            logger.warning("Moves are waiting for the database: %s", cause.partition("\n")[0])
        frame = protocol.frame("storage", ok=ok)
        for audience in list(self.audiences.values()):
            for connection in list(audience.connections):
                await connection.send(frame)

    async def _deliver(self, room_id: int, news: News | None, errands: list[Errand]) -> None:
        sent: set[tuple[Connection, int]] = set()
        if news:
            if news.written:
                self.bell.ring("head", room_id, news.room.state.position)
                metrics.moves.inc(sum(record.stream != ROOM_STREAM for record in news.written))
            self._set_timer(room_id, news.room.state.due_at)
            if audience := self.audiences.get(room_id):
                newcomers = {
                    errand.connection
                    for errand in errands
                    if errand.connection and errand.wants_state and not errand.refusal
                }
                sent = await audience.deliver(news, newcomers)
                if newcomers:
                    self.stirred.add(room_id)
                if not news.room.state.mode.rules.shared_board:
                    self.racing.add(room_id)
        for errand in errands:
            if connection := errand.connection:
                connection.waiting -= 1
                if not (errand.record and (connection, errand.record.stream) in sent and news):
                    await self._answers.answer(connection, errand, news.room if news else None)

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
        for room_id in self._store.rooms.keys() - self.audiences.keys():
            del self._store.rooms[room_id]
            self._set_timer(room_id, None)  # the watch finds its deadline in the database
        metrics.rooms.set(len(self._store.rooms))

    async def _hear(self, process: str, ring: Ring) -> None:
        kind, room_id, content = ring
        audience = self.audiences.get(room_id)
        if audience is None:
            return
        if kind == "head":
            self.notice(room_id, content)
        elif kind == "frame":
            await audience.broadcast(content)
        elif kind == "presence":
            if audience.presence.hear(process, content):
                audience.told_others = None  # the newcomer has not heard our part
            self.stirred.add(room_id)
