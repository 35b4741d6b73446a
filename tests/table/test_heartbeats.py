"""Daphne buffers without limit for a page that does not read, so only echoing a token may keep a socket open."""

import asyncio
import json
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync

from games.live import sockets

SCOPE = {
    "headers": [(b"host", b"localhost"), (b"origin", b"http://localhost")],
    "query_string": b"",
    "client": ("127.0.0.1", 1),
}


@pytest.mark.parametrize(
    ("answer", "stays"),
    [(lambda token: token, True), (lambda token: "guess", False), (lambda token: None, False)],
    ids=["echoes", "guesses", "sends null"],
)
def test_only_a_page_that_echoes_the_heartbeat_keeps_its_socket(monkeypatch, answer, stays):
    clock, sent = SimpleNamespace(now=0, monotonic=lambda: clock.now), []
    accepted = asyncio.Event()
    monkeypatch.setattr(sockets, "time", clock)

    async def send(event):
        sent.append(event)
        accepted.set()

    async def a_minute():
        socket, events = sockets.LiveSocket(), asyncio.Queue()
        events.put_nowait({"type": "websocket.connect"})
        running = asyncio.create_task(socket(SCOPE, events.get, send))
        await accepted.wait()
        for clock.now in range(60):
            await socket.receive(json.dumps({"beat": answer(sent[-1].get("text", "").removeprefix("beat "))}))
            await socket.keep_alive()
        events.put_nowait({"type": "websocket.disconnect"})
        await running

    async_to_sync(a_minute)()
    assert sent[0]["type"] == "websocket.accept"
    assert (sent[-1]["type"] != "websocket.close") == stays
