"""Requests wait here for their turn, where one costs no thread and can still be dropped."""

import asyncio

from play.live.asgi import Receive, Scope, Send, read_body
from skyscrapers_site.serving import busy, limits
from skyscrapers_site.serving.pages import Responder

Turn = asyncio.Future[None]


class PageQueue:
    """An ASGI application. It runs `at_once` requests, not counting those that have become slow.

    Threads that share a processor finish no sooner, and each holds its locks for longer. But a slow
    request is mostly waiting, for the engine or a mail server, so the next gets another thread.
    """

    def __init__(self, respond: Responder, *, at_once: int, threads: int) -> None:
        self._respond, self._at_once, self._threads = respond, at_once, threads
        self._waiting: dict[Turn, None] = {}  # in order of arrival
        self._running: dict[Turn, asyncio.TimerHandle] = {}
        self._slow: set[Turn] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = await read_body(receive)
        if body is None:
            return
        if len(self._waiting) >= limits.PAGES_WAITING:
            await busy.refusal(scope, body).send(send)
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting[turn] = None
        self._give_turns()
        reply = None
        try:
            if not turn.done() and await _leaves_before(turn, receive):
                return
            if turn.done():
                reply = self._respond(scope, body)
        finally:
            if reply:  # Its thread is taken until it is made, even if this task is cancelled.
                reply.add_done_callback(lambda _: self._finish(turn))
            else:
                self._finish(turn)
        await (await asyncio.shield(reply) if reply else busy.refusal(scope, body)).send(send)

    def _give_turns(self) -> None:
        while self._waiting and len(self._running) < min(
            self._at_once, self._threads - len(self._slow)
        ):
            turn = next(iter(self._waiting))
            del self._waiting[turn]
            timer = turn.get_loop().call_later(limits.SLOW_PAGE_SECONDS, self._note_slow, turn)
            self._running[turn] = timer
            turn.set_result(None)

    def _note_slow(self, turn: Turn) -> None:
        del self._running[turn]
        self._slow.add(turn)
        self._give_turns()

    def _finish(self, turn: Turn) -> None:
        self._waiting.pop(turn, None)
        self._slow.discard(turn)
        if timer := self._running.pop(turn, None):
            timer.cancel()
        self._give_turns()


async def _leaves_before(turn: Turn, receive: Receive) -> bool:
    """Wait for the turn, but not for too long, and say whether the client has left meanwhile."""
    leaving = asyncio.ensure_future(receive())
    try:
        await asyncio.wait(
            [turn, leaving], timeout=limits.PAGE_WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        return leaving.done()
    finally:
        leaving.cancel()
