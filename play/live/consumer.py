"""One socket: admit it, read its messages, and hand them to the hub."""

import asyncio
from typing import Any, cast
from urllib.parse import parse_qs

from channels.consumer import AsyncConsumer
from channels.db import database_sync_to_async
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from play import limits, rooms
from play.game import commands as c
from play.game import frames
from play.game.refusal import Reason, Refusal, require
from play.live import protocol
from play.live.asgi import Scope, header
from play.live.connection import Connection
from play.live.service import service
from play.models import clock

SYNC_COST = 20  # counted in messages: a state can be a hundred times the size of a move
JOIN_COST = 10  # less than a sync, so that all of a player's sockets can reconnect together
POINT_COST = 8  # a point is sent to everyone at the board at once
FLOOD_PAUSE_SECONDS = 5
REFUSAL_PAUSE_SECONDS = 0.5  # even a refused handshake costs as much as several moves


class RoomConsumer(AsyncConsumer):
    """Unlike a stock consumer it uses no channel or thread, which more than halves its cost."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await receive()  # websocket.connect
        address = (scope.get("client") or [""])[0]
        self.connection = connection = Connection(send, _language(scope), address)
        try:
            await self._admit(scope)
            while (message := await receive())["type"] == "websocket.receive":
                if not (connection.closed or service.draining):
                    await self._read(message.get("text"))
        finally:
            service.hub.disconnect(connection)

    async def _admit(self, scope: Scope) -> None:
        connection, user = self.connection, scope["user"]
        refusal = None
        try:
            require(not service.draining, Reason.RESTARTING)
            require(user.is_authenticated, Reason.NO_SESSION)
            connection.user_id, connection.session_key = user.pk, scope["session"].session_key
            self.allowance = limits.messages_of(user.pk)
            require(self.allowance.take(JOIN_COST), Reason.TOO_FAST)
            connection.room_id = await _room_id(scope["url_route"]["kwargs"]["code"], connection)
        except Refusal as refused:
            refusal = refused
            if refusal.reason is Reason.TOO_FAST:
                await asyncio.sleep(REFUSAL_PAUSE_SECONDS)
        # Accept even a socket that will be refused: a browser cannot read why a handshake failed.
        await connection.asgi_send({"type": "websocket.accept"})
        try:
            if refusal:
                raise refusal
            watch = parse_qs(scope["query_string"].decode("latin-1")).get("watch") == ["1"]
            await service.hub.connect(connection, watch)
        except Refusal as refused:
            await connection.refuse(refused)

    async def _read(self, text: str | None) -> None:
        try:
            require(self.allowance.take(), Reason.TOO_FAST)
            message = protocol.parse(text)
            if isinstance(message, c.Command):
                service.hub.submit(self.connection, message)
            else:
                await self._signal(message)
        except Refusal as refusal:
            if refusal.reason is Reason.TOO_FAST:
                self.allowance.shut_for(FLOOD_PAUSE_SECONDS)
            await self.connection.refuse(refusal, protocol.id_in(text))

    async def _signal(self, signal: c.Signal) -> None:
        connection, hub = self.connection, service.hub
        match signal:
            case c.Ping(t):
                await connection.send(protocol.encode(frames.Pong(t=t, now=clock.now())))
            case c.Sync():
                require(self.allowance.take(SYNC_COST), Reason.TOO_FAST)
                if connection.seat:  # otherwise its first state is on the way
                    hub.submit(connection, None, wants_state=True)
            case c.Away(on):
                connection.away = on
                hub.presence_changed.add(connection.room_id)
            case c.Cursor(cell):
                size = self._shared_board_size()
                require(cell is None or 0 <= cell < size * size, Reason.OUT_OF_RANGE)
                connection.cursor = cell
                hub.presence_changed.add(connection.room_id)
            case c.Point(cell, slot):
                size = self._shared_board_size()
                on_cell = slot is None and cell in range(size * size)
                require(on_cell or (cell is None and slot in range(4 * size)), Reason.OUT_OF_RANGE)
                if self.allowance.take(POINT_COST):
                    frame = protocol.encode(
                        frames.Pointed(seat=connection.seat, cell=cell, slot=slot)
                    )
                    sockets = hub.room_sockets[connection.room_id]
                    point = (sockets.pointers[connection.seat], frame)
                    hub.notifier.notify("point", connection.room_id, point)
                    await sockets.send_point(*point)
            case c.FollowBoards():
                require(self.allowance.take(SYNC_COST), Reason.TOO_FAST)
                hub.room_sockets[connection.room_id].live_view.follow(connection)
                if connection.seat:
                    hub.submit(connection, None, wants_state=True)

    def _shared_board_size(self) -> int:
        sockets = service.hub.room_sockets[self.connection.room_id]
        require(self.connection.seat in sockets.pointers, Reason.NOT_ALLOWED)
        return sockets.size


@database_sync_to_async
def _room_id(code: str, connection: Connection) -> int:
    try:
        room = rooms.find(code, connection.user_id, connection.address)
    except limits.LimitError as error:
        raise Refusal(Reason.TOO_FAST, str(error)) from None
    if room is None:
        raise Refusal(Reason.NO_ROOM)
    return room.pk


def _language(scope: Scope) -> str:
    """The language that the player's pages are in."""
    if len(settings.LANGUAGES) == 1:
        return settings.LANGUAGE_CODE
    request = HttpRequest()
    request.COOKIES = cast(dict[str, str], scope["cookies"])
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language")
    return get_language_from_request(request)
