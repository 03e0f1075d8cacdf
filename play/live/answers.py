"""Answering the commands that no event answers: refusals, resends, checks and hints."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable

from django.utils import translation

from play.game import commands as c
from play.game import frames, hints
from play.game.board import Board
from play.game.refusal import Reason, Refusal, require
from play.game.values import Content, Deal
from play.limits import network_of
from play.live import protocol
from play.live.connection import Connection
from play.rooms.loaded import LoadedRoom
from play.rooms.store import Request
from puzzles.engine.hints import next_hint
from puzzles.engine.rules import faults, impossible_clues
from puzzles.workers import pool

logger = logging.getLogger(__name__)

# Limits on hints being made at once. One address cannot fill the pool's queue, but a whole class
# behind one address can still ask together.
MAX_HINTS_A_SOCKET = 2
MAX_HINTS_AN_ADDRESS = 120


class Answers:
    def __init__(self, submit: Callable[[Connection, c.Command], None]) -> None:
        self._submit = submit
        self._tasks: set[asyncio.Task[None]] = set()
        self._hints: Counter[str] = Counter()

    async def answer(
        self, connection: Connection, request: Request, room: LoadedRoom | None
    ) -> None:
        command = request.command
        if request.refusal:
            await connection.refuse(request.refusal, command.id if command else None)
            return
        if command is None or command.id is None:
            return
        ack = frames.Ack(command.id)
        # A resent command was matched by its id alone, and nothing checked that the board that it
        # names is the sender's. So it gets a bare ack, which reveals nothing of that board.
        game = room.state.game if room and not request.resent else None
        if isinstance(command, c.Move) and game and (board := game.boards.get(command.board)):
            if isinstance(command, c.Check):
                with translation.override(connection.language):
                    grid = (game.deal.puzzle, board.heights)
                    ack.faults = faults(*grid) + impossible_clues(*grid)
            elif isinstance(command, c.AskHint) and not board.hint:
                await self._start_hint(connection, command, game.deal, board)
                return
        await connection.send(protocol.encode(ack))

    async def _start_hint(
        self, connection: Connection, ask: c.AskHint, deal: Deal, board: Board
    ) -> None:
        network = network_of(connection.address)
        if connection.hints >= MAX_HINTS_A_SOCKET or self._hints[network] >= MAX_HINTS_AN_ADDRESS:
            await connection.refuse(Refusal(Reason.BUSY), ask.id)
            return
        connection.hints += 1
        self._hints[network] += 1
        task = asyncio.create_task(self._make_hint(connection, ask, deal, tuple(board.cells)))
        self._tasks.add(task)

        def done(_: object) -> None:
            self._tasks.remove(task)
            connection.hints -= 1
            self._hints -= Counter([network])

        task.add_done_callback(done)

    async def _make_hint(
        self, connection: Connection, ask: c.AskHint, deal: Deal, cells: tuple[Content, ...]
    ) -> None:
        """The hint goes through the log like a move, so nobody sees one that was not recorded."""
        heights, notes, _ = zip(*cells, strict=True)
        try:
            work = pool.HINTS.submit(next_hint, deal.puzzle, deal.solution, heights, notes)
            found = await asyncio.wrap_future(work)
            require(found, Reason.NOT_NOW)
            assert found
            with translation.override(connection.language):
                hint = hints.to_store(deal.puzzle, found)
            show = c.ShowHint(
                hint, cells, id=ask.id, board=ask.board, seen=ask.seen, elapsed=ask.elapsed
            )
            self._submit(connection, show)
        except Refusal as refusal:
            await connection.refuse(refusal, ask.id)
        except pool.BusyError:
            await connection.refuse(Refusal(Reason.BUSY), ask.id)
        except Exception:
            logger.exception("A hint failed")
            await connection.refuse(Refusal(Reason.INTERNAL), ask.id)
