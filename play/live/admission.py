"""Letting a client into a room, from its session to its first state. Any transport uses this."""

import asyncio
import contextlib
import logging
from functools import partial
from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.utils import translation

from play import limits, rooms
from play.game import commands as c
from play.game import view
from play.game.refusal import Reason, Refusal, require
from play.live import protocol
from play.live.connection import Connection
from play.live.hub import Hub
from play.live.threads import DatabaseThread
from play.live.turnstile import Turnstile
from play.models import clock
from play.rooms import gate
from play.rooms.outages import DATABASE_DOWN
from play.rooms.store import Request, Store

logger = logging.getLogger(__name__)

JOIN_COST = 10  # in messages: less than a sync, so that all of a player's sockets can reconnect
REFUSAL_PAUSE_SECONDS = 0.5  # even a refused handshake costs as much as several moves


class Admission:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._turnstile = Turnstile()
        self._thread = DatabaseThread("admission")
        self._reader = Store()  # holds rooms only while nothing can be stored

    async def admit(self, connection: Connection, code: str, watch: bool) -> None:
        """Open the transport, and have it sent a state or a refusal.

        When the client leaves, cancel this if it is still running, and call `Hub.disconnect`.
        """
        try:
            require(not self._hub.draining, Reason.RESTARTING)
            self._spend(limits.SOCKETS_OF_A_SESSION, connection)
            self._turnstile.require_room()
            self._spend(limits.SOCKETS_OF_AN_ADDRESS, connection)
            async with self._turnstile.turn():
                await self._identify(connection, code)
                self._hub.require_room_for(connection)
                connection.transport.open()
                self._hub.connect(connection, watch)
                await connection.greeted.wait()
                await self._greet_from_the_log(connection)
        except Refusal as refusal:
            if refusal.reason is Reason.TOO_FAST:
                await asyncio.sleep(REFUSAL_PAUSE_SECONDS)
            # Even a refused socket is opened: a browser cannot read why a handshake failed.
            connection.transport.open()
            connection.refuse(refusal)

    @staticmethod
    def _spend(limit: limits.Limit, connection: Connection) -> None:
        """Refuse a client that reconnects without a pause, before it costs a query."""
        try:
            limit.spend(connection.session_key, connection.address)
        except limits.LimitError:
            raise Refusal(Reason.TOO_FAST) from None

    async def _identify(self, connection: Connection, code: str) -> None:
        try:
            connection.user_id = await self._thread.run(partial(_user_id, connection.session_key))
            connection.allowance = limits.messages_of(connection.user_id)
            require(connection.allowance.take(JOIN_COST), Reason.TOO_FAST)
            connection.room_id = await self._thread.run(partial(_room_id, code, connection))
        except DATABASE_DOWN:
            raise Refusal(Reason.RESTARTING) from None
        except Refusal:
            raise
        except Exception:
            logger.exception("A handshake failed")
            raise Refusal(Reason.RESTARTING) from None

    async def _greet_from_the_log(self, connection: Connection) -> None:
        """While joining waits for the database, as on a full disk, a member can still look."""
        if connection.seat or connection.closed:
            if self._reader.rooms:
                self._reader = Store()
            return
        with contextlib.suppress(Refusal, *DATABASE_DOWN):
            state = await self._thread.run(partial(_stored_state, self._reader, connection))
            if not connection.seat:
                connection.send(state)
                was_storing, connection.storing = connection.storing, True  # as a state implies
                connection.tell_storage(was_storing)


def _user_id(session_key: str) -> int:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user_id: int | None = get_user(request).pk
    if user_id is None:
        raise Refusal(Reason.NO_SESSION)
    return user_id


def _room_id(code: str, connection: Connection) -> int:
    try:
        room = rooms.find(code, connection.user_id, connection.address)
    except limits.LimitError as error:
        raise Refusal(Reason.TOO_FAST, str(error)) from None
    if room is None:
        raise Refusal(Reason.NO_ROOM)
    return room.pk


def _stored_state(store: Store, connection: Connection) -> str:
    update = store.commit([Request(connection.room_id, read_only=True)]).get(connection.room_id)
    if update is None or (seat := update.room.seats.get(connection.user_id)) is None:
        raise Refusal(Reason.NOT_NOW)
    room, state = update.room, update.room.state
    # Clues that nobody has seen must wait until the start of their clock can be stored.
    require(not (state.closed or state.members[seat].kicked or state.unseen), Reason.NOT_NOW)
    gate.check(room, connection.user_id, seat, c.Join(id=None))
    with translation.override(connection.language):
        return protocol.encode(view.state(state, room.code, room.names, seat, clock.now()))
