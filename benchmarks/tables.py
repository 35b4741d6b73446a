"""Registered, logged-in players at public rated tables. Import this once Django is set up."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

from django.db import connection

from benchmarks.stage import Stage
from games.lobby import starting
from games.lobby.models import Room, Seat, Status
from games.lobby.rooms import changing
from tests.rig.tables import person, session_cookie


def seat_players(
    stage: Stage, tables: int, *, people: int = 4, bots: Sequence[str] = (), spectators: int = 0, **more: Any
) -> list[Room]:
    """Open rooms and connect everyone, going round the site's web processes seat by seat."""
    urls, rooms, opened = cycle(stage.site.urls), [], []
    for _ in range(tables):
        room = Room.objects.create(size=people + len(bots), clock=15 if more.get("silent") else 60)
        users = [person("Player") for _ in range(people)]
        # Not yet agreed, or the first rooms would deal themselves while the last were still connecting.
        seats = [Seat(room=room, user=user, agreed=False) for user in users] + [
            Seat(room=room, bot=bot) for bot in bots
        ]
        for number, seat in enumerate(seats):
            seat.number = number
        Seat.objects.bulk_create(seats)
        cookies = [*map(session_cookie, users), *[None] * spectators]
        viewers = [{"url": next(urls), "path": f"/ws/room/{room.code}/", "cookie": cookie} for cookie in cookies]
        rooms.append(room)
        opened.append({"code": room.code, "seats": viewers, **more})
    stage.load.run("open", opened=opened)
    return rooms


def deal(stage: Stage) -> None:
    """Deal at every room that is between games, and wait until each seat has its cards."""
    for room_id in Room.objects.filter(status=Status.WAITING).values_list("pk", flat=True):
        with changing(room_id) as party:
            starting.deal(party)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # as autovacuum would have on a site more than a minute old
    stage.load.run("dealt")
