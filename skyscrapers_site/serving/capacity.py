"""How many connections this process can hold, and who is turned away when it is full.

A browser opens about six connections to load a page and leaves them idle, but it needs only one
socket to play. So idle connections are closed when room runs out, and only sockets count as full.
"""

import contextlib
import logging
import selectors
import sys

from django.conf import settings
from django.http import parse_cookie
from django.utils.translation import gettext as _

from play.live.asgi import App, Receive, Scope, Send, header, is_for_http_socket

logger = logging.getLogger(__name__)

# On Windows the event loop uses select(), which fails past 512 sockets. A few are not clients'.
SELECT_CONNECTIONS = 500
# The first of these that the system allows is used. Older macOS refuses more than the second.
OPEN_FILES_WANTED = (65_536, 10_240)
# Shares of the connections. The first gap lets players reconnect, and the second lets pages load.
FULL_FOR_NEWCOMERS = 0.8
FULL_FOR_SOCKETS = 0.9
OTHER_FILES = 64  # The database, the workers' pipes and static files need this many at least.


def raise_open_file_limit() -> None:
    """Each connection is an open file, and macOS starts a shell with a limit of 256."""
    if sys.platform != "win32":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        for wanted in OPEN_FILES_WANTED:
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if _open_file_limit() < allowed:
                with contextlib.suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def most_connections() -> int:
    if issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        return SELECT_CONNECTIONS
    files = _open_file_limit()
    return files - max(files // 4, min(OTHER_FILES, files // 2))


def _open_file_limit() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if soft == resource.RLIM_INFINITY else soft


class RefuseWhenFull:
    """ASGI middleware that turns newcomers away, so that those who are playing can go on."""

    def __init__(self, app: App, connections: int) -> None:
        self._app = app
        self._full_for_newcomers = int(connections * FULL_FOR_NEWCOMERS)
        self._full_for_sockets = int(connections * FULL_FOR_SOCKETS)
        self._sockets = 0
        self._has_warned = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        elif is_for_http_socket(scope):  # Its poll holds a connection, as a websocket does.
            await self._counted(scope, receive, send)
        elif self._sockets >= self._full_for_newcomers and _is_newcomers_page(scope):
            self._warn_once()
            await _say_full(send)
        else:
            await self._app(scope, receive, send)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._sockets >= self._full_for_sockets:
            self._warn_once()
            await receive()  # websocket.connect
            await send({"type": "websocket.close"})  # The page keeps trying to reconnect.
        else:
            await self._counted(scope, receive, send)

    async def _counted(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._sockets += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._sockets -= 1

    def _warn_once(self) -> None:
        if not self._has_warned:
            self._has_warned = True
            logger.warning("Refusing newcomers: %d sockets fill this process.", self._sockets)


def _is_newcomers_page(scope: Scope) -> bool:
    has_session = settings.SESSION_COOKIE_NAME in parse_cookie(header(scope, b"cookie"))
    return "text/html" in header(scope, b"accept") and not has_session


async def _say_full(send: Send) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"retry-after", b"60")]
    headers.append((b"refresh", b"60"))
    text = _("This server is full. Try again in a few minutes.")
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
