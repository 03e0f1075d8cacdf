"""Reading and appending a room's events, and the snapshots that spare reading them all."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from django.db import connection
from django.db.models import QuerySet

from play.game import events, state
from play.game.events import Record
from play.game.fold import fold
from play.models import Event, Snapshot, Solve
from puzzles.models.prepared import prepared

_decode_event = msgspec.json.Decoder(events.Event).decode
_decode_room = msgspec.json.Decoder(state.Room).decode
_SHAPE = hashlib.sha256(msgspec.json.encode(msgspec.json.schema(state.Room))).hexdigest()[:16]
_COLUMNS = ("position", "stream", "seq", "at", "seat", "data", "command", "elapsed")

# Every batch of moves runs the first three statements, and building them with the ORM was half its
# cost. In the usual case they return no rows, because SQLite releases the GIL several times a row.
_EVENTS = Event._meta.db_table
_APPEND = f"INSERT INTO {_EVENTS} (room_id, {', '.join(_COLUMNS)}) VALUES {{}}"
_MOVED = f"""
    WITH known (room, position) AS (VALUES {{}})
    SELECT room, head FROM (
        SELECT *, (SELECT max(position) FROM {_EVENTS} WHERE room_id = room) AS head FROM known
    ) AS heads WHERE head IS NULL OR head <> position
"""
_STORED = f"""
    WITH asked (room, who, name) AS (VALUES {{}})
    SELECT room, who, name FROM asked CROSS JOIN {_EVENTS}
    WHERE room_id = room AND command = name AND seat = who
"""
_SAVE_SNAPSHOT = f"""
    INSERT INTO {Snapshot._meta.db_table} (room_id, shape, data) VALUES {{}}
    ON CONFLICT (room_id) DO UPDATE SET shape = excluded.shape, data = excluded.data
"""
_ROWS_A_STATEMENT = 100  # older SQLite takes 999 values at most


def read(room_id: int, *, after: int = 0, streams: Collection[int] | None = None) -> list[Record]:
    rows: Iterable[Any]
    if streams is None:
        rows = _all_after(room_id, after)
    elif len(streams) == 1:  # what a page reads
        rows = _one_stream_after(room_id, after, *streams)
    else:
        rows = _after(room_id, after).filter(stream__in=streams)
    return [
        Record(position, stream, seq, at, seat, _decode_event(data), command, elapsed)
        for position, stream, seq, at, seat, data, command, elapsed in rows
    ]


def _after(room_id: int, position: int) -> QuerySet[Event, Any]:
    rows = Event.objects.filter(room=room_id, position__gt=position).order_by("position")
    return rows.values_list(*_COLUMNS)


_all_after = prepared(_after)


@prepared
def _one_stream_after(room_id: int, position: int, stream: int) -> QuerySet[Event, Any]:
    return _after(room_id, position).filter(stream=stream)


def of_solve(solve: Solve) -> list[Record]:
    """The events of the board that was solved."""
    return read(solve.game.room_id, streams=[solve.seat.board.stream])


def append(records: Iterable[tuple[int, Record]]) -> None:
    rows = [
        (room_id, r.position, r.stream, r.seq, r.at, r.seat, _text(r.event), r.command, r.elapsed)
        for room_id, r in records
    ]
    _run(_APPEND, rows)


def append_nothing() -> None:
    """Raises if the log cannot be written to."""
    columns = f"room_id, {', '.join(_COLUMNS)}"
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {_EVENTS} ({columns}) SELECT {columns} FROM {_EVENTS} LIMIT 0")


def moved(positions: Mapping[int, int]) -> dict[int, int | None]:
    """The last position of each room whose log does not end where we think. None if it is gone."""
    return dict(_run(_MOVED, list(positions.items())))


def stored_commands(asked: Collection[tuple[int, int, str]]) -> set[tuple[int, int, str]]:
    """Which of these (room, seat, id) are in the log already."""
    return set(_run(_STORED, list(asked)))


def load(room_id: int) -> tuple[state.Room, int]:
    """A room's present state, and the position of the snapshot that it was built on."""
    data = _snapshot(room_id, _SHAPE)
    room = _decode_room(data[0]) if data else None
    position = room.position if room else 0
    return fold(read(room_id, after=position), room), position


@prepared
def _snapshot(room_id: int, shape: str) -> QuerySet[Snapshot, str]:
    return Snapshot.objects.filter(room=room_id, shape=shape).values_list("data", flat=True)


def save_snapshot(room_id: int, room: state.Room) -> None:
    _run(_SAVE_SNAPSHOT, [(room_id, _SHAPE, _text(room))])


def _run(statement: str, rows: Sequence[tuple[Any, ...]]) -> list[Any]:
    """Run a statement with these rows as its VALUES."""
    found: list[Any] = []
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[start : start + _ROWS_A_STATEMENT]
        marks = ", ".join([f"({', '.join(['%s'] * len(some[0]))})"] * len(some))
        with connection.cursor() as cursor:
            cursor.execute(statement.format(marks), [value for row in some for value in row])
            found += cursor.fetchall() if cursor.description else []
    return found


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
