"""The socket's route, behind a check of its origin."""

from typing import Any

from channels.routing import URLRouter
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path

from play.live.asgi import Receive, Scope, Send, header
from play.live.websocket import room_socket


async def _deny(scope: Scope, receive: Receive, send: Send) -> None:
    await send({"type": "websocket.close"})


_any_path: Any = _deny
_room: Any = room_socket
_routes: list[Any] = [path("ws/v1/g/<code>/", _room), re_path("", _any_path)]
_router: Any = URLRouter(_routes)


def is_own_origin(scope: Scope) -> bool:
    """Channels' own check ignores the port, which would admit any other site on this host."""
    origin, host = header(scope, b"origin").lower(), header(scope, b"host").lower()
    if settings.SITE_URL.startswith("https:"):
        return origin == settings.SITE_URL
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return allowed and origin in (f"http://{host}", f"https://{host}")


async def sockets(scope: Scope, receive: Receive, send: Send) -> None:
    await (_router if is_own_origin(scope) else _deny)(scope, receive, send)
