"""Types for ASGI, loose enough to fit Django's, Channels' and Daphne's own."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
App = Callable[[Any, Any, Any], Awaitable[None]]

_SOCKET_PATH = re.compile(r"/ws/v1/g/[^/]+/$")


def is_for_http_socket(scope: Scope) -> bool:
    return scope.get("method") == "POST" and bool(_SOCKET_PATH.search(scope["path"]))


def header(scope: Scope, name: bytes) -> str:
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")


async def read_body(receive: Receive) -> bytes | None:
    """None if the client has left."""
    parts = []
    while (message := await receive())["type"] == "http.request":
        parts.append(message.get("body", b""))
        if not message.get("more_body"):
            return b"".join(parts)
    return None
