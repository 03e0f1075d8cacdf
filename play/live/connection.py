"""One client in one room, as the hub sees it, whatever carries its frames."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Protocol

from play.game import frames
from play.game.refusal import Refusal
from play.game.values import NOBODY, SeatNumber
from play.limits.allowances import LocalAllowance
from play.live import metrics, protocol
from play.live.protocol import CLOSE_CODES


class Transport(Protocol):
    """What carries frames to a client. None of these waits, or raises if the client has gone."""

    def open(self) -> None:
        """Called once, before anything is sent. The client's messages may be read from then on."""

    def send(self, text: str) -> None: ...

    def close(self, code: int) -> None: ...


@dataclass(slots=True, eq=False)
class Connection:
    transport: Transport
    language: str
    address: str
    session_key: str
    # Admission finds these:
    user_id: int = 0
    room_id: int = 0
    allowance: LocalAllowance | None = None
    seat: SeatNumber = NOBODY  # stays NOBODY until the store has admitted the socket
    stream: int | None = None  # of the board whose events it is sent
    away: bool = False
    cursor: int | None = None
    closed: bool = False
    storing: bool = True  # as it was last told
    waiting: int = 0  # commands not yet answered
    hints: int = 0  # hints being made for it
    hinted_at: float = 0.0  # when the latest may begin, on the monotonic clock
    opened_at: float = field(default_factory=time.time)
    # Set once it has its first state, or is not going to get one soon.
    greeted: asyncio.Event = field(default_factory=asyncio.Event)

    def send(self, text: str) -> None:
        if not self.closed:
            self.transport.send(text)

    def tell_storage(self, ok: bool) -> None:
        if ok != self.storing:
            self.storing = ok
            self.send(protocol.encode(frames.Storage(ok=ok)))
            self.greeted.set()

    def refuse(self, refusal: Refusal, command_id: str | None = None) -> None:
        metrics.refusals.labels(refusal.reason).inc()
        code = CLOSE_CODES.get(refusal.reason)
        # A fatal error names no command: the client should keep it, and send it after reconnecting.
        self.send(protocol.error(refusal, None if code else command_id, self.language))
        if code and not self.closed:
            self.transport.close(code)
            self.closed = True
            self.greeted.set()
