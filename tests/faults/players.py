"""People at tables, over real sockets and a bad network. They remember everything that they were shown."""

import asyncio
import json
import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games.live.sockets import Close
from tests.rig.seat_socket import Sight

BROKEN = (OSError, WebSocketException)
CSRF_TOKEN = "c" * 32
RESEND_SECONDS = 0.7
MISHAPS = {"none": 85, "dropped": 5, "duplicated": 5, "delayed": 5}


class Sighting(NamedTuple):
    game: int
    version: int
    user_id: int
    hand: frozenset
    bout: frozenset
    mover: int | None


def open_socket(url, code, cookie=None, **options):
    """With the headers that the proxy would pass on."""
    return connect(
        f"{url.replace('http', 'ws')}/ws/room/{code}/",
        origin=url.replace("http", "https"),
        additional_headers={"Cookie": f"sessionid={cookie}"} if cookie else {},
        **{"proxy": None, "ping_interval": None, "close_timeout": 1, "compression": None} | options,
    )


class Player(Sight):
    def __init__(self, code, user_id, cookie, urls, rng):
        """`urls` starts with this player's own web process; the others serve while it is down."""
        super().__init__()
        self.code, self.user_id, self.cookie, self.urls, self.rng = code, user_id, cookie, urls, rng
        self.thinking, self.wants_more, self.resigns = (0.3, 0.9), True, False
        self.socket = self.url = None
        self.paused = False
        self.sightings, self.taken_back, self.mishaps, self.reloads = set(), set(), Counter(), 0
        self._bout, self._news = frozenset(), asyncio.Event()

    @property
    def progress(self):
        return self.game or 0, self.version or 0

    async def play(self, http):
        async with asyncio.TaskGroup() as self._tasks:
            self._tasks.create_task(self._stay_connected())
            while True:
                await self._news.wait()
                await self._act(http)

    async def go_home(self):
        if self.socket and self.url != self.urls[0]:
            await self.socket.close()

    def note(self, html):
        game, version = self.progress
        super().note(html)
        if 'id="paused"' in html:
            self.paused = "is paused" in html
        if found := re.search(r'<div id="bout"[^>]*>(.*?)</div>', html):
            self._bout = frozenset(re.findall(r'data-card="(\w+)"', found[1]))
        if found := re.search(r'id="turn" data-version="\d+"(?: data-mover="(\d)")?', html):
            mover = found[1] and int(found[1])
            self.sightings.add(Sighting(*self.progress, self.user_id, frozenset(self.hand), self._bout, mover))
            if self.game == game:
                self.taken_back.update((game, number) for number in range(self.version + 1, version + 1))
            self._news.set()

    async def _stay_connected(self):
        while True:
            for url in self.urls:
                self.url = url
                with suppress(*BROKEN):
                    async with open_socket(url, self.code, self.cookie) as self.socket:
                        self.paused = False
                        async for html in self.socket:
                            if html.startswith("beat "):
                                await self.socket.send(json.dumps({"beat": html[5:]}))
                            else:
                                self.note(html)
                if self.socket:
                    self.reloads += self.socket.close_code == Close.RELOAD
                    self.socket = None
                    break
            await asyncio.sleep(self.rng.uniform(0.25, 1))

    async def _act(self, http):
        """Until the table moves on, as a person would click again."""
        await asyncio.sleep(self.rng.uniform(*self.thinking))
        self._news.clear()
        mishap = self.rng.choices(list(MISHAPS), list(MISHAPS.values()))[0]
        while not self._news.is_set() and (self.wants_more if self.over else self.moves):
            if self.over:
                await self._ask_for_rematch(http)
            else:
                cards = ["resign"] if self.resigns else [move for move in self.moves if " " in move]
                message = {"game": self.game, "version": self.version, "move": self.rng.choice(cards or self.moves)}
                self._transmit(json.dumps(message), mishap)
                mishap = "none"
            with suppress(TimeoutError):
                async with asyncio.timeout(RESEND_SECONDS):
                    await self._news.wait()

    def _transmit(self, text, mishap):
        self.mishaps[mishap] += 1
        later = self.rng.uniform(0, 3)
        for delay in {"none": [0], "dropped": [], "duplicated": [0, 0, later], "delayed": [later]}[mishap]:
            self._tasks.create_task(self._send(text, delay))

    async def _send(self, text, delay):
        await asyncio.sleep(delay)
        if self.socket:
            with suppress(*BROKEN):
                await self.socket.send(text)

    async def _ask_for_rematch(self, http):
        headers = {
            "Cookie": f"sessionid={self.cookie}; csrftoken={CSRF_TOKEN}",
            "X-CSRFToken": CSRF_TOKEN,
            "Origin": self.url.replace("http", "https"),
            "X-Forwarded-Proto": "https",
            "HX-Request": "true",
        }
        with suppress(httpx.TransportError):
            await http.post(f"{self.url}/room/{self.code}/agree/", headers=headers)
