"""The socket's route, behind a check of its origin."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from play.live.asgi import Receive, Scope, Send
from play.live.origins import is_own_origin
from play.live.websocket import room_socket


async def _deny(scope: Scope, receive: Receive, send: Send) -> None:
    await send({"type": "websocket.close"})


_any_path: Any = _deny
_room: Any = room_socket
_routes: list[Any] = [path("ws/v1/g/<code>/", _room), re_path("", _any_path)]
_router: Any = URLRouter(_routes)


async def sockets(scope: Scope, receive: Receive, send: Send) -> None:
    await (_router if is_own_origin(scope) else _deny)(scope, receive, send)
