"""Knowing when the site was down, so that no race is decided by who reconnects first.

While a race runs, each process writes a heartbeat to the database once a second. A gap between
heartbeats is an outage, whether the server was stopped or asleep, or its database was unreachable.
"""

import logging
import sqlite3

from django import db
from django.db import connection, transaction
from django.db.models.functions import Greatest

from play.game.commands import Interrupt
from play.models import Heartbeat, Room, clock
from play.rooms import locks, log
from play.rooms.store import Request, Store

logger = logging.getLogger(__name__)

# The database may be down, full or read-only. No retry would mend any other error.
DATABASE_DOWN = (db.OperationalError, db.InterfaceError, db.InternalError, db.ProgrammingError)
# These say so for certain: it is locked, read-only, full, out of memory, unreadable or not there.
_SQLITE_DOWN = {
    getattr(sqlite3, f"SQLITE_{name}")
    for name in ("BUSY", "LOCKED", "READONLY", "FULL", "NOMEM", "IOERR", "CANTOPEN")
}
_POSTGRESQL_DOWN = ("08", "25006", "25P03", "53100", "53300", "57P", "58")

BEAT = 1_000
SHORTEST_OUTAGE = 1_500  # a shorter gap is only the wait for another process's next beat
LONGEST_STALL = 5_000  # a running process that is late by less than this was only busy


def is_outage(error: Exception) -> bool:
    """Whether a `DATABASE_DOWN` error is one that every command would meet.

    A single statement can raise the same classes, by being too large or too slow. Retrying that
    for ever would stall every room.
    """
    cause = error.__cause__
    if connection.vendor == "sqlite":
        if getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_DOWN:
            return True
    elif (getattr(cause, "sqlstate", None) or "08").startswith(_POSTGRESQL_DOWN):
        return True  # an error with no code is the driver's own, about its connection
    try:
        log.append_nothing()
    except db.Error:
        return True
    return False


class OutageDetector:
    def __init__(self) -> None:
        self._beat_at = 0  # so a process that has just started looks for an outage

    @property
    def seconds_to_beat(self) -> float:
        return min(BEAT, self._beat_at + BEAT - clock.now()) / 1000

    def beat(self) -> None:
        """Call this before storing anything, so that an outage is known before a late move."""
        if 0 <= clock.now() - self._beat_at < BEAT:
            return
        timed = Room.objects.exclude(due_at=None)
        if timed.exists():
            now = clock.now()
            if now - self._beat_at > LONGEST_STALL:
                with transaction.atomic():
                    self._note_any_outage(sorted(timed.values_list("pk", flat=True)))
            # One statement, so that a process that freezes holds no lock that all the others need.
            elif not Heartbeat.objects.update(at=Greatest("at", now)):
                Heartbeat.objects.get_or_create({"at": now}, pk=1)
        self._beat_at = clock.now()

    def _note_any_outage(self, room_ids: list[int]) -> None:
        locks.bound_a_freeze()
        last, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1)
        now, since = clock.now(), max(last.at, self._beat_at)
        if since and now - since > SHORTEST_OUTAGE:
            logger.warning("The site was down for %.0f s during a race.", (now - since) / 1000)
            for room_id in room_ids:
                _interrupt(room_id, since)
        Heartbeat.objects.update(at=max(now, last.at))


def _interrupt(room_id: int, since: int) -> None:
    try:
        Store().commit([Request(room_id, command=Interrupt(since, id=None))])
    except Exception as error:  # one room's fault must not stop every other room
        if isinstance(error, DATABASE_DOWN) and is_outage(error):
            raise
        logger.exception("A room failed to note an outage", extra={"fields": {"room": room_id}})
