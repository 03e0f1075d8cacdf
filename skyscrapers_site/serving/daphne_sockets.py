"""A websocket's frames, passed straight between its TCP connection and the hub.

Daphne's own path, through Autobahn's parser, a queue and a task, costs more than deciding a move.
This relies on private parts, which tests/site/test_daphne_internals.py lists.
"""

import logging
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from play.game.refusal import Reason
from play.live.protocol import CLOSE_CODES
from skyscrapers_site.serving import limits

logger = logging.getLogger(__name__)

_WHOLE_TEXT = 0x81  # a frame's first byte: the last of its message, and text
_MASKED = 0x80  # in its second byte, beside a length of up to 125
_HEADER = 6  # those two, and the mask


class DirectSocket:
    """A `play.live.websocket.DirectSocket`, for one of Daphne's websocket protocols."""

    on_message: Callable[[str | None], None]

    def __init__(self, protocol: Any) -> None:
        self._protocol = protocol

    def open(self) -> None:
        protocol = self._protocol
        if protocol.state == protocol.STATE_CONNECTING:
            protocol.transport.bufferSize = limits.READ_BYTES
            self._parse, protocol.dataReceived = protocol.dataReceived, self._received
            protocol.onMessage = self._parsed
            protocol.serverAccept()

    def send(self, text: str) -> None:
        """Write at once if nothing is queued. Twisted would wait for the event loop's next turn."""
        protocol = self._protocol
        if protocol.state != protocol.STATE_OPEN:
            return
        transport, frame = protocol.transport, _frame(protocol.factory, text)
        unsent = len(transport.dataBuffer) + transport._tempDataLen
        if unsent > limits.MAX_UNSENT_BYTES:
            logger.info("Dropped a client that had stopped reading.")
            protocol.dropConnection(abort=True)
            return
        # A failed write returns an error instead of a count. Twisted meets it again below.
        if not unsent and isinstance(sent := transport.writeSomeData(frame), int):
            frame = frame[sent:]
        if frame:
            transport.write(frame)

    def close(self, code: int) -> None:
        if self._protocol.state == self._protocol.STATE_OPEN:
            self._protocol.serverClose(code)
            # A flood of messages would otherwise be parsed until its socket's close timed out.
            if code == CLOSE_CODES[Reason.TOO_FAST]:
                self._protocol.transport.pauseProducing()

    def _received(self, data: bytes) -> None:
        """A move is nearly always one short frame of ASCII, alone. Autobahn parses all else."""
        protocol, length = self._protocol, len(data) - _HEADER
        if (
            0 < length < 126
            and data[0] == _WHOLE_TEXT
            and data[1] == _MASKED | length
            and protocol.state == protocol.STATE_OPEN
            and not (protocol.data or protocol.current_frame or protocol.inside_message)
            and not protocol.autoPingTimeoutCall  # it takes any frame as the answer to its ping
        ):
            mask = (data[2:_HEADER] * 32)[:length]
            text = (int.from_bytes(data[_HEADER:]) ^ int.from_bytes(mask)).to_bytes(length)
            if text.isascii():
                self._parsed(text, False)
                return
        self._parse(data)

    def _parsed(self, payload: bytes, is_binary: bool) -> None:
        self._protocol.last_ping = time.time()  # Daphne pings only a socket that is silent.
        self.on_message(None if is_binary else payload.decode())


@lru_cache(maxsize=1)  # A room's sockets are sent the same text one after another.
def _frame(factory: Any, text: str) -> bytes:
    frame: bytes = factory.prepareMessage(text.encode(), doNotCompress=True).payloadHybi
    return frame
