from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import path, re_path

from games.lobby.board import LobbySocket
from games.table.consumer import RoomSocket


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


routes: list[Any] = [
    path("ws/lobby/", LobbySocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/room/<slug:code>/", RoomSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]
sockets = URLRouter(routes)
