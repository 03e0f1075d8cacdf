"""Django's answer to one request, made from start to end in one thread.

Django's own ASGI handler starts a thread for each request, and changes threads at every middleware.
"""

import asyncio
import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

from django.core import signals
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponseBase
from django.urls import set_script_prefix

from play.live.asgi import Scope, Send


class Reply(NamedTuple):
    """A whole response, in a form that can pass between processes."""

    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    @classmethod
    def of(cls, response: HttpResponseBase) -> "Reply":
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        headers = [
            (name.encode("ascii"), value.encode("latin-1"))
            for name, value in (*response.items(), *cookies)
        ]
        return cls(response.status_code, headers, b"".join(response))

    async def send(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


# Starts on a request, given its scope and its body.
Responder = Callable[[Scope, bytes], asyncio.Future[Reply]]


class _Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)


_handler = cache(_Handler)


def respond(scope: Scope, body: bytes) -> Reply:
    set_script_prefix(get_script_prefix(scope))
    signals.request_started.send(_Handler, scope=scope)
    request, refusal = _handler().create_request(scope, io.BytesIO(body))
    response = _handler().get_response(request) if request else refusal
    assert response is not None
    try:
        return Reply.of(response)
    finally:
        response.close()


def in_threads(threads: int) -> Responder:
    """Responds in this process."""
    executor = ThreadPoolExecutor(threads, "pages")
    return lambda scope, body: asyncio.wrap_future(executor.submit(respond, scope, body))
