"""The lobby with a thousand open rooms and a thousand watchers, while rooms come and go."""

import asyncio
import json
import time
from collections import deque
from datetime import timedelta
from itertools import cycle, islice, product
from statistics import median
from typing import Any

import httpx
import psutil
from websockets.asyncio.client import connect

from benchmarks.load import percentile
from benchmarks.stage import production

ROOMS = WATCHERS = 1000
REPLACED_A_SECOND = 10  # the oldest room, which is at the top of most screens, goes and a new one opens
SECONDS = 20
FILTERS = ["", "", "", "seats=2", "seats=4", "deck=36&stake=free", "transfer=yes", "transfer=no&seats=3"]


def lobby() -> dict[str, Any]:
    with production() as stage:
        rooms = Rooms()
        figures = asyncio.run(_watch(stage.site.url, psutil.Process(stage.site.webs[0].pid), rooms))
        with httpx.Client(base_url=stage.site.url, trust_env=False) as client:
            for name, path in {"home": "/", "lobby": "/lobby/", "room": rooms.open[0][0].get_absolute_url()}.items():
                times = [client.get(path).raise_for_status().elapsed.total_seconds() for _ in range(21)]
                figures[f"{name}_page_ms"] = round(1000 * median(times), 1)
    return figures


class Rooms:
    def __init__(self) -> None:
        from accounts.guests import create_guest

        self.terms = cycle(product((2, 3, 4, 6), (False, True)))
        self.open: deque[tuple[Any, Any]] = deque()
        self.left_at: dict[str, float] = {}
        for _ in range(ROOMS):
            self._open(create_guest())

    def _open(self, host: Any) -> None:
        from games.lobby import seating
        from games.rules.settings import Rules

        size, transfer = next(self.terms)
        room = seating.open_room(host, size=size, rules=Rules(transfer=transfer))
        room.seats.update(seen_at=room.opened_at + timedelta(hours=1))  # as if its page were open
        self.open.append((room, host))

    def churn(self) -> None:
        from games.lobby import seating

        began = time.monotonic()
        for turn in range(SECONDS * REPLACED_A_SECOND):
            time.sleep(max(0, began + turn / REPLACED_A_SECOND - time.monotonic()))
            room, host = self.open.popleft()
            self.left_at[str(room.pk)] = time.monotonic()
            seating.stand_up(room, host)
            self._open(host)


async def _watch(url: str, daphne: psutil.Process, rooms: Rooms) -> dict[str, Any]:
    pushes: list[tuple[float, str]] = []

    async def listen(socket: Any) -> None:
        async for message in socket:
            if message.startswith("beat "):
                await socket.send(json.dumps({"beat": message[5:]}))
            else:
                pushes.append((time.monotonic(), message))

    async def measure(work: Any) -> tuple[float, float]:
        pushes.clear()
        began, used = time.monotonic(), sum(daphne.cpu_times()[:2])
        await work
        seconds = time.monotonic() - began
        return seconds, round(100 * (sum(daphne.cpu_times()[:2]) - used) / seconds, 1)

    listeners = []
    for language, query in islice(cycle(product(("en", "ru"), FILTERS)), WATCHERS):
        address = f"{url.replace('http', 'ws', 1)}/ws/lobby/?language={language}&{query}"
        socket = await connect(address, origin=url, proxy=None, ping_interval=None)  # type: ignore[arg-type]
        await socket.recv()
        listeners.append(asyncio.create_task(listen(socket)))
    _, quiet_cpu = await measure(asyncio.sleep(SECONDS / 2))
    seconds, busy_cpu = await measure(asyncio.to_thread(rooms.churn))
    delays = [
        heard_at - rooms.left_at[gone.rpartition("-")[2]]
        for heard_at, html in pushes
        for gone in html.split('" hx-swap-oob="delete"')[:-1]
    ]
    return {
        "watchers_kept": sum(not listener.done() for listener in listeners),
        "rooms_replaced_a_second": round(len(rooms.left_at) / seconds, 1),
        "daphne_percent_of_a_core_quiet": quiet_cpu,
        "daphne_percent_of_a_core_busy": busy_cpu,
        "pushes_a_watcher_a_second": round(len(pushes) / WATCHERS / seconds, 2),
        "bytes_a_watcher_a_second": round(sum(len(html.encode()) for _, html in pushes) / WATCHERS / seconds),
        "change_to_screen_p99_s": percentile(delays, 99),
    }
