"""The page that Prometheus scrapes."""

import asyncio
import math
import time

from django.db import Error as DatabaseError
from django.db.models import Count, Min
from prometheus_client import Gauge, generate_latest

from games.live.hub import hub
from games.live.threads import in_thread
from games.ops import health
from games.ops.metrics import CLOCK_LATENESS_SECONDS
from games.table.loading import latest_step
from games.table.models import Game
from games.table.open_rooms import open_rooms

Gauge("durak_sockets", "Sockets open in this process").set_function(lambda: len(hub.sockets))
Gauge("durak_tables", "Rooms with a socket open in this process").set_function(lambda: len(open_rooms.by_code))
Gauge("durak_paused", "1 while this process cannot reach the database").set_function(lambda: hub.paused)
LIVE_GAMES = Gauge("durak_live_games", "Unfinished games on the whole site")
OVERDUE = Gauge("durak_clock_overdue_seconds", "The age of the oldest deadline that the sweep has yet to act on")
HEALTHY = Gauge("durak_healthy", "1 for each part that /healthz finds alive", ["part"])


async def exposition() -> bytes:
    report, (live, overdue) = await asyncio.gather(health.report(), _games())
    for part, alive in report.items():
        HEALTHY.labels(part).set(alive)
    LIVE_GAMES.set(live)
    OVERDUE.set(overdue)
    return generate_latest()


async def _games() -> tuple[float, float]:
    live = Game.objects.filter(ended_at=None)
    try:
        async with asyncio.timeout(health.PATIENCE_SECONDS):
            found = await in_thread(live.aggregate, count=Count("pk"), due_at=Min(latest_step("due_at")))
    except (DatabaseError, TimeoutError):
        return math.nan, math.nan
    return found["count"], max(0, time.time() - (found["due_at"] or math.inf))


async def _note_lateness(seconds: list[float]) -> None:
    for late in seconds:
        CLOCK_LATENESS_SECONDS.observe(late)


# The sweep runs in a worker, which nobody scrapes.
hub.on("lateness", _note_lateness)
