"""The live view: every board of a room, for a host who watches, with the technique open on each.

A move only leaves a copy of its board here. Frames are made twice a second, and the engine works
in another process, on one job a room at a time.
"""

import asyncio
import logging
import time
from collections.abc import Collection
from concurrent.futures import Future

from play.game import frames, view, ways
from play.game.state import Room
from play.game.values import NOBODY
from play.game.watching import Sight
from play.live import protocol
from play.live.connection import Connection
from play.models import clock
from puzzles.engine import Grid, Technique
from puzzles.workers import pool

logger = logging.getLogger(__name__)

FRAME_SECONDS = 0.5
JOB_SECONDS = 0.25  # of CPU, after which a job gives the other rooms a turn
STALE_SECONDS = 3  # how long a board keeps its last technique while the next is being found
WAYS_KEPT = 1_000


class LiveView:
    def __init__(self) -> None:
        self._followers: dict[Connection, bool] = {}  # and whether each has had every board
        self._viewer, self._game = NOBODY, 0
        self._sights: dict[int, Sight] = {}  # by stream, as are the next two
        self._sent: dict[int, frames.WatchedBoard] = {}
        self._techniques: dict[int, tuple[float, Technique | None]] = {}
        self._ways: dict[Grid, ways.Way] = {}  # a class passes through many of the same grids
        self._job: Future[dict[Grid, ways.Way]] | None = None
        self._task: asyncio.Task[None] | None = None

    def follow(self, connection: Connection) -> None:
        """Any socket may ask. It is sent what `view.boards` gives its seat, from its next state."""
        self._followers[connection] = False
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    def copy_from(self, room: Room, streams: Collection[int] | None) -> None:
        """Take the boards that have changed, or with None all that the owner may now see."""
        if not self._followers:
            return
        number = room.game.number if room.game else 0
        if number != self._game:
            self._game, self._ways, self._techniques, self._job = number, {}, {}, None
        if streams is None:
            before, self._sights, self._viewer = self._sights.keys(), {}, room.owner
        found = {sight.stream: sight for sight in view.boards(room, self._viewer, streams)}
        self._sights |= found
        if streams is None and before != found.keys():
            self._followers = dict.fromkeys(self._followers, False)

    async def _run(self) -> None:
        while self._followers:
            await asyncio.sleep(FRAME_SECONDS)
            self._followers = {c: had for c, had in self._followers.items() if not c.closed}
            try:
                self._send()
            except Exception:
                logger.exception("The live view failed")
        self._sights, self._ways = {}, {}

    def _send(self) -> None:
        if not self._sights or all(c.seat != self._viewer for c in self._followers):
            return
        self._take_ways()
        now, unknown = clock.now(), list[Sight]()
        boards = [s.frame(self._technique(s, unknown), now) for s in self._sights.values()]
        changed = [board for board in boards if self._sent.get(board.stream) != board]
        self._sent = {board.stream: board for board in boards}
        self._ask_for_ways(unknown)
        due = [(c, had) for c, had in self._followers.items() if c.seat == self._viewer]
        self._followers |= {connection: True for connection, _ in due}
        for connection, had in due:
            if changed or not had:
                frame = frames.Boards(self._game, not had, changed if had else boards)
                connection.send(protocol.encode(frame))

    def _technique(self, sight: Sight, unknown: list[Sight]) -> Technique | None:
        if sight.solved:
            return None
        way = self._ways.get(sight.grid)
        if way is None:
            unknown.append(sight)
            at, last = self._techniques.get(sight.stream, (0, None))
            return last if time.monotonic() - at < STALE_SECONDS else None
        technique = ways.needed(way, [content.notes for content in sight.cells])
        self._techniques[sight.stream] = (time.monotonic(), technique)
        return technique

    def _take_ways(self) -> None:
        if self._job and self._job.done():
            job, self._job = self._job, None
            if len(self._ways) > WAYS_KEPT:
                in_use = {sight.grid for sight in self._sights.values()}
                self._ways = {grid: way for grid, way in self._ways.items() if grid in in_use}
            if not isinstance(job.exception(), pool.BusyError):
                self._ways |= job.result()

    def _ask_for_ways(self, unknown: list[Sight]) -> None:
        if self._job or not unknown:
            return
        unknown.sort(key=lambda sight: sight.advanced_at)  # whoever has waited longest is first
        grids = list(dict.fromkeys(sight.grid for sight in unknown))
        try:
            self._job = pool.LIVE_VIEWS.submit(
                ways.find, unknown[0].deal.puzzle, grids, JOB_SECONDS
            )
        except pool.BusyError:
            logger.debug("The live views' queue is full, so this room asks again at its next frame")
