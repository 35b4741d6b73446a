"""Registered, logged-in players at public rated tables. Import this once Django is set up."""

from collections.abc import Sequence
from itertools import cycle

from django.db import connection, transaction

from benchmarks.stage import Stage
from games.lobby import starting
from games.lobby.models import Room, Seat, Status
from games.lobby.rooms import changing
from tests.rig.tables import person, session_cookie


def seat_players(
    stage: Stage, tables: int, *, people: int = 4, bots: Sequence[str] = (), spectators: int = 0, silent: bool = False
) -> None:
    """Open rooms and connect everyone, going round the site's web processes seat by seat."""
    urls, opened = cycle(stage.site.urls), []
    for _ in range(tables):
        room, cookies = _full_room(people, bots, clock=15 if silent else 60)
        path = f"/ws/room/{room.code}/"
        viewers = [{"url": next(urls), "path": path, "cookie": cookie} for cookie in [*cookies, *[None] * spectators]]
        opened.append({"code": room.code, "seats": viewers, "silent": silent})
    stage.load.run("open", opened=opened)


@transaction.atomic
def _full_room(people: int, bots: Sequence[str], clock: int) -> tuple[Room, list[str]]:
    room = Room.objects.create(size=people + len(bots), clock=clock)
    users = [person("Player") for _ in range(people)]
    # Not yet agreed, or the first rooms would deal themselves while the last were still connecting.
    Seat.objects.bulk_create(
        [Seat(room=room, number=number, user=user, agreed=False) for number, user in enumerate(users)]
        + [Seat(room=room, number=number, bot=bot) for number, bot in enumerate(bots, start=people)]
    )
    return room, [session_cookie(user) for user in users]


def deal(stage: Stage) -> None:
    """Deal at every room that is between games, and wait until each seat has its cards."""
    for room_id in Room.objects.filter(status=Status.WAITING).order_by("-pk").values_list("pk", flat=True):
        with changing(room_id) as party:
            starting.deal(party)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # as autovacuum would have on a site more than a minute old
    stage.load.run("dealt")
