"""What each process looks for in the database about once a second.

That finds the writes whose notice through Redis was lost, the races whose time ran out with nobody
connected, the users who were signed out, and the hosts who have stayed away.
"""

import asyncio
import logging
import time
from collections import defaultdict
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Subquery
from django.utils import timezone

from play.game.commands import ReplaceHost
from play.game.refusal import Reason, Refusal
from play.live.hub import Hub
from play.live.presence import part_of
from play.live.room_sockets import RoomSockets
from play.live.threads import DatabaseThread
from play.models import Eviction, Member, Room
from play.rooms import log
from play.rooms.group_rooms import MembersOnly
from play.rooms.outages import DATABASE_DOWN, LONGEST_STALL

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.0
SEEN_SECONDS = 20.0
# The process that holds a room's sockets may have moves in its queue that came before the deadline.
OTHERS_ROOMS_WAIT = timedelta(milliseconds=LONGEST_STALL)
CHUNK = 100  # rooms in one query, kept small so that the event loop often gets the GIL back


class Poller:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._thread = DatabaseThread("poller")
        self._marked_at = 0.0
        self._evictions_from = timezone.now()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self._catch_up()
                await self._wake_overdue()
                await self._evict()
                await self._mark_present()
                for room_id, sockets in list(self._hub.room_sockets.items()):
                    await self._keep_a_host(room_id, sockets)
            except DATABASE_DOWN as error:
                logger.debug("The poller could not reach the database: %s", error)

    async def _catch_up(self) -> None:
        sent = {room_id: sockets.position for room_id, sockets in self._hub.room_sockets.items()}
        for room_id, head in (await self._thread.run(partial(log.moved, sent))).items():
            self._hub.catch_up(room_id, head or 0)

    async def _wake_overdue(self) -> None:
        for room_id, due_at in await self._thread.run(_overdue_rooms):
            if room_id in self._hub.room_sockets or timezone.now() - due_at > OTHERS_ROOMS_WAIT:
                self._hub.wake(room_id)

    async def _evict(self) -> None:
        # The margin catches an eviction that was timed before the last poll, but committed after
        # it.
        since, now = self._evictions_from - timedelta(seconds=30), timezone.now()
        evictions = defaultdict(list)
        for found in await self._thread.run(lambda: list(Eviction.objects.filter(at__gt=since))):
            evictions[found.user_id].append(found)
        self._evictions_from = now
        for connection in self._hub.connections() if evictions else ():
            for eviction in evictions.get(connection.user_id, ()):
                if (
                    eviction.session_key in ("", connection.session_key)
                    and eviction.room_id in (None, connection.room_id)
                    and connection.opened_at < eviction.at.timestamp()
                ):
                    connection.refuse(
                        MembersOnly() if eviction.room_id else Refusal(Reason.SIGNED_OUT)
                    )
                    break

    async def _mark_present(self) -> None:
        if time.monotonic() - self._marked_at < min(SEEN_SECONDS, settings.HOST_AWAY_SECONDS / 4):
            return
        seats = defaultdict(set)
        for connection in self._hub.connections():
            seats[connection.room_id].add(connection.seat)
        rooms = list(seats.items())
        for start in range(0, len(rooms), CHUNK):
            await self._thread.run(partial(_mark_seen, dict(rooms[start : start + CHUNK])))
        self._marked_at = time.monotonic()

    async def _keep_a_host(self, room_id: int, sockets: RoomSockets) -> None:
        """Give the role back to the room's owner, or pass it on from a host who has stayed away."""
        host = sockets.host
        others = [c for c in sockets.connections if c.seat not in (0, host) and not c.closed]
        if not host or not others:
            # The host's absence counts only while others wait.
            sockets.host_here_at = time.monotonic()
            return
        # Prefer someone whose page is showing, then the owner, then a player over a watcher.
        heir = min(
            others,
            key=lambda c: (c.away, c.seat != sockets.owner, c.seat not in sockets.players, c.seat),
        )
        presence = sockets.presence.summary(part_of(sockets.connections))
        # A race ends by itself, so a teacher may look at another tab for as long as it runs.
        if host in presence.here or (host in presence.away and sockets.race_is_running):
            sockets.host_here_at = time.monotonic()
        if heir.seat == sockets.owner and not heir.away:
            takes_over = True
        elif time.monotonic() - sockets.host_here_at < settings.HOST_AWAY_SECONDS:
            takes_over = False
        elif host in presence.away:
            takes_over = not heir.away
        else:  # the host may be connected to a process that we have not heard from
            takes_over = await self._thread.run(partial(_has_stayed_away, room_id, host))
        if takes_over:
            self._hub.submit(heir, ReplaceHost(host, id=None))


def _overdue_rooms() -> list[tuple[int, Any]]:
    overdue = Room.objects.filter(due_at__lte=timezone.now())
    return list(overdue.values_list("pk", "due_at")[:CHUNK])


def _mark_seen(seats: dict[int, set[int]]) -> None:
    rows = Member.objects.filter(room__in=seats).values_list("pk", "room", "seat")
    here = [pk for pk, room_id, seat in rows if seat in seats[room_id]]
    # A row that is locked is being written anyway, and may be held by a process that has frozen.
    free = Member.objects.filter(pk__in=here).select_for_update(skip_locked=True, no_key=True)
    with transaction.atomic():
        Member.objects.filter(pk__in=Subquery(free.values("pk"))).update(seen_at=timezone.now())


def _has_stayed_away(room_id: int, seat: int) -> bool:
    long_ago = timezone.now() - timedelta(seconds=settings.HOST_AWAY_SECONDS)
    return Member.objects.filter(room=room_id, seat=seat, seen_at__lt=long_ago).exists()
