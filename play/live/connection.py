"""One open socket, as the hub sees it."""

import logging
import time
from dataclasses import dataclass, field

from play.game.refusal import Refusal
from play.game.values import NOBODY, SeatNumber
from play.live import metrics, protocol
from play.live.asgi import Send
from play.live.protocol import CLOSE_CODES

logger = logging.getLogger(__name__)


@dataclass(slots=True, eq=False)
class Connection:
    asgi_send: Send
    language: str
    address: str
    user_id: int = 0
    session_key: str = ""
    room_id: int = 0
    seat: SeatNumber = NOBODY  # stays NOBODY until the store has admitted the socket
    stream: int | None = None  # of the board whose events it is sent
    away: bool = False
    cursor: int | None = None
    closed: bool = False
    waiting: int = 0  # commands not yet answered
    hints: int = 0  # hints being made for it
    opened_at: float = field(default_factory=time.time)

    async def send(self, text: str) -> None:
        await self._send({"type": "websocket.send", "text": text})

    async def refuse(self, refusal: Refusal, command_id: str | None = None) -> None:
        metrics.refusals.labels(refusal.reason).inc()
        code = CLOSE_CODES.get(refusal.reason)
        # A fatal error names no command: the client should keep it, and send it after reconnecting.
        await self.send(protocol.error(refusal, None if code else command_id, self.language))
        if code:
            await self._send({"type": "websocket.close", "code": code})
            self.closed = True

    async def _send(self, message: dict[str, object]) -> None:
        if self.closed:
            return
        try:
            await self.asgi_send(message)
        except Exception as error:  # servers differ in what they raise for a socket that is closing
            logger.debug("Could not send: %r", error)
            self.closed = True
