"""A `POST` to a socket's address: one request of an HTTP socket."""

from http import HTTPStatus

import msgspec

from play.live import handshake
from play.live.asgi import Receive, Scope, Send, read_body
from play.live.http_sockets import Answer, Exchange
from play.live.origins import is_own_origin
from play.live.service import service

MAX_BODY_BYTES = 64 * 1024

_decode = msgspec.json.Decoder(Exchange).decode


async def http_socket(scope: Scope, receive: Receive, send: Send) -> None:
    if (body := await read_body(receive)) is None:
        return
    status, content = await _answer(scope, body)
    headers = [(b"cache-control", b"no-store")]
    if status != HTTPStatus.NO_CONTENT:
        kind = b"application/json" if status == HTTPStatus.OK else b"text/plain; charset=utf-8"
        headers += [(b"content-type", kind), (b"content-length", b"%d" % len(content))]
    await send({"type": "http.response.start", "status": int(status), "headers": headers})
    await send({"type": "http.response.body", "body": content})


async def _answer(scope: Scope, body: bytes) -> Answer:
    if not is_own_origin(scope):
        return Answer(HTTPStatus.FORBIDDEN, b"The Origin is not this site's.")
    if len(body) > MAX_BODY_BYTES:
        return Answer(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, b"A request takes 64 KB at most.")
    try:
        asked = _decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        return Answer(HTTPStatus.BAD_REQUEST, str(error)[:200].encode())
    if asked.socket:
        return await service.relay.exchange(asked)
    socket = service.http_sockets.new()
    socket.connection = handshake.connection_for(scope, socket)
    code = scope["path"].split("/")[-2]
    return await service.http_sockets.open(socket, code, handshake.watches(scope))
