"""Answering the commands that no event answers: refusals, resends, checks and engine work."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

from django.utils import translation

from play.game import commands as c
from play.game import frames, hints, ways
from play.game.refusal import Reason, Refusal, require
from play.game.values import Content, Deal
from play.limits import network_of
from play.live import protocol
from play.live.connection import Connection
from play.rooms.loaded import LoadedRoom
from play.rooms.store import Request
from puzzles.engine.rules import faults, impossible_clues
from puzzles.workers import pool

logger = logging.getLogger(__name__)

# Limits on hints being made at once. One address cannot fill the pool's queue, but a whole class
# behind one address can still ask together.
MAX_HINTS_A_SOCKET = 2
MAX_HINTS_AN_ADDRESS = 120
# A hint costs the server far more than a move, and nobody reads them faster than this.
SECONDS_BETWEEN_HINTS = 0.2

Making = Callable[[], Awaitable[c.Command]]


class Answers:
    def __init__(self, submit: Callable[[Connection, c.Command], None]) -> None:
        self._submit = submit
        self._tasks: set[asyncio.Task[None]] = set()
        self._hints: Counter[str] = Counter()

    def answer(self, connection: Connection, request: Request, room: LoadedRoom | None) -> None:
        command = request.command
        if request.refusal:
            connection.refuse(request.refusal, command.id if command else None)
            return
        if command is None or command.id is None:
            return
        ack = frames.Ack(command.id)
        # A resent command was matched by its id alone, and nothing checked that the board that it
        # names is the sender's. So it gets a bare ack, which reveals nothing of that board.
        game = room.state.game if room and not request.resent else None
        if isinstance(command, c.Project) and game and command.stream in game.boards:
            cells = tuple(game.boards[command.stream].cells)
            self._start(connection, command.id, partial(_position, command, game.deal, cells))
            return
        if isinstance(command, c.Move) and game and (board := game.boards.get(command.board)):
            if isinstance(command, c.Check):
                with translation.override(connection.language):
                    grid = (game.deal.puzzle, board.heights)
                    ack.faults = faults(*grid) + impossible_clues(*grid)
            elif isinstance(command, c.AskHint) and not board.hint:
                make = partial(_hint, command, game.deal, tuple(board.cells), connection)
                self._start(connection, command.id, make)
                return
        connection.send(protocol.encode(ack))

    def _start(self, connection: Connection, command_id: str, make: Making) -> None:
        network = network_of(connection.address)
        if connection.hints >= MAX_HINTS_A_SOCKET or self._hints[network] >= MAX_HINTS_AN_ADDRESS:
            connection.refuse(Refusal(Reason.BUSY), command_id)
            return
        connection.hints += 1
        self._hints[network] += 1
        task = asyncio.create_task(self._finish(connection, command_id, make))
        self._tasks.add(task)

        def done(_: object) -> None:
            self._tasks.remove(task)
            connection.hints -= 1
            self._hints -= Counter([network])

        task.add_done_callback(done)

    async def _finish(self, connection: Connection, command_id: str, make: Making) -> None:
        """What the engine found goes through the log, so nobody sees an unrecorded hint."""
        try:
            self._submit(connection, await make())
        except Refusal as refusal:
            connection.refuse(refusal, command_id)
        except pool.BusyError:
            connection.refuse(Refusal(Reason.BUSY), command_id)
        except Exception:
            logger.exception("A hint failed")
            connection.refuse(Refusal(Reason.INTERNAL), command_id)


async def _hint(
    ask: c.AskHint, deal: Deal, cells: tuple[Content, ...], asker: Connection
) -> c.Command:
    now = time.monotonic()
    asker.hinted_at = max(now, asker.hinted_at + SECONDS_BETWEEN_HINTS)
    await asyncio.sleep(asker.hinted_at - now)
    hint = await asyncio.wrap_future(pool.HINTS.submit(hints.find, deal, cells))
    require(hint, Reason.NOT_NOW)
    assert hint
    return c.ShowHint(hint, cells, id=ask.id, board=ask.board, seen=ask.seen, elapsed=ask.elapsed)


async def _position(ask: c.Project, deal: Deal, cells: tuple[Content, ...]) -> c.Command:
    assert ask.stream
    work = pool.HINTS.submit(ways.position, deal.puzzle, deal.solution, cells, ask.mistakes)
    return c.ShowPosition(ask.stream, await asyncio.wrap_future(work), id=ask.id)
