"""The socket's route, behind a check of its origin and Channels' session authentication."""

import asyncio
from typing import Any

from channels.auth import AuthMiddleware
from channels.routing import URLRouter
from channels.sessions import CookieMiddleware, SessionMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path

from play import limits
from play.game.refusal import Reason, Refusal
from play.live.asgi import App, Receive, Scope, Send, header
from play.live.connection import Connection
from play.live.consumer import REFUSAL_PAUSE_SECONDS, RoomConsumer
from play.rooms.outages import DATABASE_DOWN


async def _deny(scope: Scope, receive: Receive, send: Send) -> None:
    await send({"type": "websocket.close"})


def _rate_limited(app: App) -> App:
    """Refuse a client that reconnects without a pause, before it costs a query."""

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        address = (scope.get("client") or [""])[0]
        session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")[:40]
        try:
            limits.SOCKETS_OF_A_SESSION.spend(session_key, address)
            limits.SOCKETS_OF_AN_ADDRESS.spend(session_key, address)
        except limits.LimitError:
            await asyncio.sleep(REFUSAL_PAUSE_SECONDS)
            await send({"type": "websocket.accept"})
            await Connection(send, settings.LANGUAGE_CODE, address).refuse(Refusal(Reason.TOO_FAST))
        else:
            await app(scope, receive, send)

    return limited


_any_path: Any = _deny
_signed_in: Any = SessionMiddleware(AuthMiddleware(RoomConsumer.as_asgi()))
_limited: Any = _rate_limited(_signed_in)
_room: Any = CookieMiddleware(_limited)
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
    try:
        await (_router if is_own_origin(scope) else _deny)(scope, receive, send)
    except DATABASE_DOWN:  # the session could not be read. The client will try again
        await _deny(scope, receive, send)
