"""What each process looks for in the database about once a second.

That finds the writes whose doorbell was missed, the races whose time ran out with nobody
connected, the users who were signed out, and the hosts who have stayed away.
"""

import asyncio
import logging
import time
from collections import defaultdict
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from play.game.commands import ReplaceHost
from play.game.refusal import Refusal, Why
from play.live import log
from play.live.audience import Audience
from play.live.connection import Connection
from play.live.hub import Hub
from play.live.presence import part_of
from play.live.threads import OUTAGES, DatabaseThread
from play.models import Eviction, Member, Room

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.0
SEEN_SECONDS = 20.0
CHUNK = 100  # rooms a query, so that the thread often lets the loop run


class Watch:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._thread = DatabaseThread("watch")
        self._marked_at = 0.0
        self._evictions_from = timezone.now()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self._catch_up()
                for room_id in await self._thread.run(_overdue_rooms):
                    self._hub.wake(room_id)
                await self._evict()
                await self._mark_present()
                for room_id, audience in list(self._hub.audiences.items()):
                    await self._keep_a_host(room_id, audience)
            except OUTAGES as error:
                logger.debug("The watch could not reach the database: %s", error)

    async def _catch_up(self) -> None:
        sent = {room_id: audience.position for room_id, audience in self._hub.audiences.items()}
        for room_id, head in (await self._thread.run(partial(log.moved, sent))).items():
            self._hub.notice(room_id, head or 0)

    async def _evict(self) -> None:
        # The margin covers an eviction that was stamped before our last look, and committed after.
        since, now = self._evictions_from - timedelta(seconds=30), timezone.now()
        evictions = defaultdict(list)
        for found in await self._thread.run(lambda: list(Eviction.objects.filter(at__gt=since))):
            evictions[found.user_id].append(found)
        self._evictions_from = now
        for connection in self._connections() if evictions else ():
            if any(
                eviction.session_key in ("", connection.session_key)
                and connection.opened_at < eviction.at.timestamp()
                for eviction in evictions.get(connection.user_id, ())
            ):
                await connection.refuse(Refusal(Why.SIGNED_OUT))

    async def _mark_present(self) -> None:
        if time.monotonic() - self._marked_at < min(SEEN_SECONDS, settings.HOST_AWAY_SECONDS / 4):
            return
        seats = defaultdict(set)
        for connection in self._connections():
            seats[connection.room_id].add(connection.seat)
        rooms = list(seats.items())
        for start in range(0, len(rooms), CHUNK):
            await self._thread.run(partial(_mark_seen, dict(rooms[start : start + CHUNK])))
        self._marked_at = time.monotonic()

    async def _keep_a_host(self, room_id: int, audience: Audience) -> None:
        """Give the role back to the room's owner, or pass it on from a host who has stayed away."""
        host = audience.host
        others = [c for c in audience.connections if c.seat not in (0, host) and not c.closed]
        if not host or not others:
            audience.host_here_at = time.monotonic()  # nobody is kept waiting yet
            return
        heir = min(
            others,
            key=lambda c: (
                c.away,
                c.seat != audience.owner,
                c.seat not in audience.players,
                c.seat,
            ),
        )
        presence = audience.presence.summary(part_of(audience.connections))
        # A race ends by itself, so a teacher may look at another tab for as long as it runs.
        if host in presence["here"] or (host in presence["away"] and audience.race_is_running):
            audience.host_here_at = time.monotonic()
        if heir.seat == audience.owner and not heir.away:
            takes_over = True
        elif time.monotonic() - audience.host_here_at < settings.HOST_AWAY_SECONDS:
            takes_over = False
        elif host in presence["away"]:
            takes_over = not heir.away
        else:  # they may be on a process that we have not heard from
            takes_over = await self._thread.run(partial(_has_stayed_away, room_id, host))
        if takes_over:
            self._hub.submit(heir, ReplaceHost(host, id=None))

    def _connections(self) -> list[Connection]:
        return [c for audience in self._hub.audiences.values() for c in audience.connections]


def _overdue_rooms() -> list[int]:
    return list(
        Room.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True)[:CHUNK]
    )


def _mark_seen(seats: dict[int, set[int]]) -> None:
    rows = Member.objects.filter(room__in=seats).values_list("pk", "room", "seat")
    here = Q(pk__in=[pk for pk, room_id, seat in rows if seat in seats[room_id]])
    Member.objects.filter(here).update(seen_at=timezone.now())


def _has_stayed_away(room_id: int, seat: int) -> bool:
    long_ago = timezone.now() - timedelta(seconds=settings.HOST_AWAY_SECONDS)
    return Member.objects.filter(room=room_id, seat=seat, seen_at__lt=long_ago).exists()
