"""The same game, served as the Channels tutorial teaches: a transaction and a group_send a move.

It decides and stores with the product's own code, and keeps rooms in memory as the product does,
so only the path of a move differs. `python -m benchmarks.live.baseline serve --port N` runs it.
"""

import json
import sys
from typing import Any

import django
from daphne.server import Server
from django.conf import settings

from skyscrapers_site.cli import use_our_settings

use_our_settings()
django.setup()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.core.asgi import get_asgi_application  # noqa: E402
from django.urls import path  # noqa: E402

from play.game import commands, frames, view  # noqa: E402
from play.live import protocol  # noqa: E402
from play.models import Room  # noqa: E402
from play.rooms.store import Request, Store  # noqa: E402

store = Store()


class TutorialConsumer(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.code = self.scope["url_route"]["kwargs"]["code"]
        state = await self.join()
        await self.channel_layer.group_add(self.code, self.channel_name)
        await self.accept()
        await self.send(state)

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.code, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        moved = await self.move(protocol.parse(text_data))
        await self.channel_layer.group_send(self.code, {"type": "moved", **moved})

    async def moved(self, message: dict[str, Any]) -> None:
        mine = message["stream"] == self.stream
        await self.send(message["events"] if mine else message["progress"])

    @database_sync_to_async
    def join(self) -> str:
        self.room_id, self.user_id = Room.objects.get(code=self.code).pk, self.scope["user"].pk
        join = Request(self.room_id, self.user_id, commands.Join(id=None))
        room = store.commit([join])[self.room_id].room
        seat = room.seats[self.user_id]
        self.stream = view.stream_for(room.state, seat)
        return protocol.encode(view.state(room.state, room.code, room.names, seat, now=0))

    @database_sync_to_async
    def move(self, command: commands.Command) -> dict[str, Any]:
        request = Request(self.room_id, self.user_id, command)
        room = store.commit([request])[self.room_id].room
        record = request.record
        event = view.event(room.state, room.code, room.names, record)
        filled = {record.seat: room.state.game.boards[record.stream].filled()}
        return {
            "stream": record.stream,
            "events": protocol.encode(frames.Events(stream=record.stream, events=[event])),
            "progress": json.dumps({"type": "progress", "filled": filled}),
        }


def main() -> None:
    # Left at its default capacity, the layer drops messages and a client waits for ever.
    layer = {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 100_000}}
    if settings.REDIS_URL:
        layer["BACKEND"] = "channels_redis.core.RedisChannelLayer"
        host = {"address": settings.REDIS_URL, "socket_timeout": None, "max_connections": 1000}
        layer["CONFIG"]["hosts"] = [host]
    settings.CHANNEL_LAYERS = {"default": layer}
    settings.DATABASES["default"]["CONN_MAX_AGE"] = 0 if settings.REDIS_URL else None
    routes = URLRouter([path("ws/v1/g/<code>/", TutorialConsumer.as_asgi())])
    app = ProtocolTypeRouter(
        {"http": get_asgi_application(), "websocket": AuthMiddlewareStack(routes)}
    )
    port = sys.argv[sys.argv.index("--port") + 1]
    patience = {"websocket_connect_timeout": 60, "websocket_handshake_timeout": 60}
    Server(app, endpoints=[f"tcp:port={port}:interface=127.0.0.1"], **patience).run()


if __name__ == "__main__":
    main()
