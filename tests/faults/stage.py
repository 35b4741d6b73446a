"""The running site and its tables, and the questions that a fault asks of them."""

import asyncio
import time
from dataclasses import dataclass, field
from random import Random

import httpx

from games.bots import Level
from tests.faults.players import Player
from tests.rig.deployment import Deployment
from tests.rig.services import Services
from tests.rig.tables import person, session_cookie, start_game

STAKE = 10
PATIENCE = 60


def seat_tables(count, clock, urls, rng):
    """`count` staked tables of two to four, split between the web processes, and a few games against a bot."""
    tables = []
    for number in range(count + 1 + count // 10):
        staked = number < count
        people = [person() for _ in range(2 + number % 3 if staked else 1)]
        game = start_game(people, stake=STAKE, clock=clock) if staked else start_game(people, bots=[Level.NOVICE])
        tables.append(
            [
                Player(game.room.code, user.pk, session_cookie(user), urls[:: (-1) ** seat], Random(rng.random()))
                for seat, user in enumerate(people, number)
            ]
        )
    return tables


async def until(condition, seconds=PATIENCE):
    """Whether it came true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.05)
    return True


@dataclass
class Stage:
    site: Deployment
    services: Services
    tables: list[list[Player]]
    http: httpx.AsyncClient
    complaints: list[str] = field(default_factory=list)

    @property
    def players(self):
        return [player for table in self.tables for player in table]

    async def expect(self, condition, complaint):
        if not await until(condition):
            self.complaints.append(complaint)

    async def resumption(self):
        """Seconds until every player has seen a new move, and every web process calls the site healthy."""
        began = time.monotonic()
        marks = [(table, max(player.progress for player in table)) for table in self.tables]
        await asyncio.gather(
            until(lambda: all(player.progress > mark for table, mark in marks for player in table)),
            *(self._until_healthy(url, began + PATIENCE) for url in self.site.urls),
        )
        return time.monotonic() - began

    async def split_tables(self):
        """Undo any failing over, so that the next fault finds each table on both processes again."""
        await asyncio.gather(*(player.go_home() for player in self.players))

    async def _until_healthy(self, url, deadline):
        while time.monotonic() < deadline:
            if (await self.http.get(f"{url}/healthz")).is_success:
                return
            await asyncio.sleep(0.1)
