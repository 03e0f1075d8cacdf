"""The row locks that order each room's writers. SQLite's transaction locks every room at once."""

from django import db
from django.db import connection

from play.models import Room

FROZEN_AFTER = "15s"  # of silence within a transaction, after which PostgreSQL ends it
BRIEF_WAIT = "250ms"  # for a lock, by a writer that has other rooms to serve
_LOCK_NOT_AVAILABLE = "55P03"

_ROOMS = Room._meta.db_table
# Without this, a process that froze within a transaction would hold its locks for hours.
_BOUND_A_FREEZE = f"set_config('idle_in_transaction_session_timeout', '{FROZEN_AFTER}', true)"
_LOCK = f"""
    SELECT FROM {_ROOMS} WHERE id = ANY(%s)
    AND (SELECT {_BOUND_A_FREEZE} || set_config('lock_timeout', %s, true)) IS NOT NULL
    ORDER BY id FOR NO KEY UPDATE
"""
_LOCKED = f"""
    SELECT id FROM {_ROOMS} WHERE id = ANY(%(ids)s) AND id NOT IN (
        SELECT id FROM {_ROOMS} WHERE id = ANY(%(ids)s) FOR NO KEY UPDATE SKIP LOCKED
    )
"""


class LockedError(Exception):
    """Another transaction has long held a row that this one needs. Nothing was stored."""


def lock(room_ids: set[int], patient: bool) -> None:
    """Lock in id order, so that processes cannot deadlock."""
    if connection.features.has_select_for_update:
        with connection.cursor() as cursor:
            cursor.execute(_LOCK, [list(room_ids), "0" if patient else BRIEF_WAIT])


def bound_a_freeze() -> None:
    """For a transaction that locks other rows before it locks a room."""
    if connection.features.has_select_for_update:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {_BOUND_A_FREEZE}")


def gave_up_waiting(error: BaseException) -> bool:
    state = getattr(error.__cause__, "sqlstate", None)
    return isinstance(error, db.OperationalError) and state == _LOCK_NOT_AVAILABLE


def locked_rooms(room_ids: set[int]) -> set[int]:
    with connection.cursor() as cursor:
        cursor.execute(_LOCKED, {"ids": list(room_ids)})
        return {room_id for (room_id,) in cursor.fetchall()}
