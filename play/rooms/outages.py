"""Knowing when the site was down, so that no race is decided by who reconnects first.

While a race runs, each process writes a heartbeat to the database once a second. A gap between
heartbeats is an outage, whether the server was stopped or asleep, or its database was unreachable.
"""

import logging

from django import db
from django.db import transaction

from play.game.commands import Interrupt
from play.models import Heartbeat, Room, clock
from play.rooms.store import Request, Store

logger = logging.getLogger(__name__)

# The database is down, full or read-only. Other errors are about the data, and a retry won't help.
DATABASE_DOWN = (db.OperationalError, db.InterfaceError, db.InternalError, db.ProgrammingError)

BEAT = 1_000
SHORTEST_OUTAGE = 1_500  # a shorter gap is only the wait for another process's next beat
LONGEST_STALL = 5_000  # a running process that is late by less than this was only busy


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
        timed = list(Room.objects.exclude(due_at=None).values_list("pk", flat=True))
        if timed:
            with transaction.atomic():
                self._note_beat(sorted(timed))
        self._beat_at = clock.now()

    def _note_beat(self, room_ids: list[int]) -> None:
        last, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1)
        now, since = clock.now(), max(last.at, self._beat_at)
        if since and now - since > SHORTEST_OUTAGE and now - self._beat_at > LONGEST_STALL:
            logger.warning("The site was down for %.0f s during a race.", (now - since) / 1000)
            for room_id in room_ids:
                _interrupt(room_id, since)
        Heartbeat.objects.update(at=max(now, last.at))


def _interrupt(room_id: int, since: int) -> None:
    try:
        Store().commit([Request(room_id, command=Interrupt(since, id=None))])
    except DATABASE_DOWN:
        raise
    except Exception:  # one room's fault must not stop every other room
        logger.exception("A room failed to note an outage", extra={"fields": {"room": room_id}})
