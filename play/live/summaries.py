"""Presence, progress and a large room's field, which are sent at intervals, not for each change."""

import asyncio
import time

from play.live import metrics
from play.live.hub import Hub
from play.live.presence import REPEAT_SECONDS, part_of

BEAT_SECONDS = 0.1
LINGER_SECONDS = 5  # an empty room stays in memory, so that a reconnect need not load it again


async def send_summaries(hub: Hub) -> None:
    beat, beats_a_round = 0, round(REPEAT_SECONDS / BEAT_SECONDS)
    while True:
        asleep = time.monotonic()
        await asyncio.sleep(BEAT_SECONDS)
        metrics.loop_lag.observe(time.monotonic() - asleep - BEAT_SECONDS)

        beat = (beat + 1) % beats_a_round
        repeating = set()
        for room_id, room in hub.room_sockets.items():
            # Rooms take turns to resend their presence, so that no single beat takes long.
            if room_id % beats_a_round == beat and room.presence.is_shared:
                repeating.add(room_id)
            if room.is_large:
                room.field.send_some(BEAT_SECONDS)
                if room.field.wants_a_look:
                    hub.look_at(room_id)

        changed, hub.presence_changed = hub.presence_changed | repeating, set()
        for room_id in changed:
            if sockets := hub.room_sockets.get(room_id):
                if sockets.presence.is_shared:
                    part = part_of(sockets.connections)
                    if part != sockets.last_notified or room_id in repeating:
                        sockets.last_notified = part
                        hub.notifier.notify("presence", room_id, part)
                sockets.send_presence()
                if not sockets.connections:
                    if time.monotonic() - sockets.left_at < LINGER_SECONDS:
                        hub.presence_changed.add(room_id)
                    else:
                        hub.release(room_id)

        for room_id in list(hub.progress_changed):
            sockets = hub.room_sockets.get(room_id)
            if sockets is None or sockets.send_progress():
                hub.progress_changed.discard(room_id)
