"""What becomes of each message of an admitted client. Any transport uses this."""

from play.game import commands as c
from play.game import frames
from play.game.refusal import Reason, Refusal, require
from play.limits.allowances import LocalAllowance
from play.live import protocol
from play.live.connection import Connection
from play.live.hub import Hub
from play.models import clock

SYNC_COST = 20  # counted in messages: a state can be a hundred times the size of a move
POINT_COST = 8  # a point is sent to everyone at the board at once
FIND_COST = 8  # a search reads every name in the room
FLOOD_PAUSE_SECONDS = 5


def dispatch(hub: Hub, connection: Connection, text: str | None) -> None:
    """Call this the moment that a message arrives, since a command is timed from then."""
    allowance = connection.allowance
    if connection.closed or hub.draining or allowance is None:
        return
    try:
        require(allowance.take(), Reason.TOO_FAST)
        message = protocol.parse(text)
        if isinstance(message, c.Command):
            hub.submit(connection, message)
        else:
            _signal(hub, connection, allowance, message)
    except Refusal as refusal:
        if refusal.reason is Reason.TOO_FAST:
            allowance.shut_for(FLOOD_PAUSE_SECONDS)
        connection.refuse(refusal, protocol.id_in(text))


def _signal(hub: Hub, connection: Connection, allowance: LocalAllowance, signal: c.Signal) -> None:
    sockets = hub.room_sockets[connection.room_id]
    match signal:
        case c.Ping(t):
            connection.send(protocol.encode(frames.Pong(t=t, now=clock.now())))
        case c.Sync() | c.FollowBoards():
            require(allowance.take(SYNC_COST), Reason.TOO_FAST)
            if isinstance(signal, c.FollowBoards):
                sockets.live_view.follow(connection)
            if connection.seat:  # otherwise its first state is on the way
                hub.submit(connection, None, wants_state=True)
        case c.Away(on):
            connection.away = on
            hub.presence_changed.add(connection.room_id)
        case c.Cursor(cell):
            require(connection.seat in sockets.pointers, Reason.NOT_ALLOWED)
            require(cell is None or 0 <= cell < sockets.size**2, Reason.OUT_OF_RANGE)
            connection.cursor = cell
            hub.presence_changed.add(connection.room_id)
        case c.Point(cell, slot):
            require(connection.seat in sockets.pointers, Reason.NOT_ALLOWED)
            on_cell = slot is None and cell in range(sockets.size**2)
            on_clue = cell is None and slot in range(4 * sockets.size)
            require(on_cell or on_clue, Reason.OUT_OF_RANGE)
            if allowance.take(POINT_COST):
                frame = protocol.encode(frames.Pointed(seat=connection.seat, cell=cell, slot=slot))
                point = (sockets.pointers[connection.seat], frame)
                hub.tell_others("point", connection.room_id, point)
                sockets.send_point(*point)
        case c.Find(name):
            require(allowance.take(FIND_COST), Reason.TOO_FAST)
            sockets.field.find(connection, name)
