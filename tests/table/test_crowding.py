"""One person with too many pages open."""

import asyncio

import pytest
from asgiref.sync import async_to_sync

from games.live import sockets
from games.live.crowding import SOCKETS_A_PLAYER, SOCKETS_AN_ADDRESS


class Page:
    """Talks ASGI to a socket, since the site that tests share has its limits raised."""

    async def open(self, *, user=None, address="192.0.2.1", forwarded_for=""):
        self.closed_with, self.events = None, asyncio.Queue()
        socket = sockets.LiveSocket()
        socket.user_id = user
        headers = {"host": "localhost", "origin": "http://localhost", "x-forwarded-for": forwarded_for}
        scope = {"headers": [(name.encode(), value.encode()) for name, value in headers.items()]}
        self.events.put_nowait({"type": "websocket.connect"})
        self.running = asyncio.create_task(
            socket(scope | {"query_string": b"", "client": (address, 1)}, self.events.get, self._send)
        )
        await asyncio.sleep(0)
        return self

    async def close(self):
        self.events.put_nowait({"type": "websocket.disconnect"})
        await self.running

    async def _send(self, event):
        self.closed_with = event.get("code")


@async_to_sync
async def made_way(visitors, *, staying=None):
    """Which of these pages, opened in turn, were closed for a newer one. After the first `staying`, each leaves."""
    pages = []
    for visitor in visitors:
        pages.append(await Page().open(**visitor))
        if staying is not None and len(pages) > staying:
            await pages[-1].close()
    for page in pages:
        await page.close()
    return [number for number, page in enumerate(pages) if page.closed_with == sockets.Close.MAKE_WAY]


@pytest.mark.parametrize(("visitor", "most"), [({"user": 1}, SOCKETS_A_PLAYER), ({}, SOCKETS_AN_ADDRESS)])
def test_the_oldest_sockets_make_way_and_only_their_holders(visitor, most):
    neighbours = [{"user": 2}, {"address": "192.0.2.2"}]
    assert made_way(neighbours + [visitor] * (most + 2)) == [2, 3]


def test_a_closed_socket_no_longer_counts():
    assert made_way([{"user": 1}] * (SOCKETS_A_PLAYER + 1), staying=1) == []


@pytest.mark.parametrize(("proxies", "closed"), [(0, [0]), (1, [])])
def test_a_forwarded_address_counts_only_behind_a_proxy(settings, proxies, closed):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    assert made_way({"forwarded_for": f"198.51.100.{n}"} for n in range(SOCKETS_AN_ADDRESS + 1)) == closed
