"""Forgetting old chat and closed rooms. Games, with their records and coins, are kept."""

from datetime import datetime, timedelta
from itertools import takewhile

from games.lobby import rooms
from games.lobby.models import ChatLine, Room, Status

KEPT_FOR = timedelta(days=30)
AT_A_TIME = 500  # a short transaction, since SQLite has one writer and moves wait behind it


def prune(now: datetime) -> None:
    cutoff = now - KEPT_FOR
    while _prune_chat(cutoff):
        pass
    dead = Room.objects.filter(status=Status.CLOSED, opened_at__lt=cutoff).exclude(emptied_at__gte=cutoff)
    while room_ids := list(dead.values_list("pk", flat=True)[:AT_A_TIME]):
        Room.objects.filter(pk__in=room_ids).delete()


def _prune_chat(cutoff: datetime) -> bool:
    # Ids rise with time, so the old lines are the first ones and need no index of their own.
    first = ChatLine.objects.order_by("pk").values_list("pk", "said_at")[:AT_A_TIME]
    lines = ChatLine.objects.filter(pk__in=[pk for pk, _ in takewhile(lambda line: line[1] < cutoff, first)])
    still_open = set(lines.exclude(room__status=Status.CLOSED).values_list("room", flat=True))
    deleted, _ = lines.delete()
    for room_id in still_open:
        rooms.touch(room_id)
    return deleted > 0
