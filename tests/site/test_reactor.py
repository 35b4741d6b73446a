import asyncio
from random import Random

import pytest
from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.protocol import Factory, Protocol

from durak_site.reactor import EagerReactor


def served(chunks, client):
    """What `client(reader, writer)` makes of a server that sends these and hangs up, and whom the loop then watches."""
    loop = asyncio.new_event_loop()
    reactor, gone = EagerReactor(loop), loop.create_future()

    class Sender(Protocol):
        def connectionMade(self):  # noqa: N802
            for chunk in chunks:
                self.transport.write(chunk)
            self.transport.loseConnection()

        def connectionLost(self, reason):  # noqa: N802
            gone.set_result(None)

    async def visit():
        port = reactor.listenTCP(0, Factory.forProtocol(Sender), interface="127.0.0.1")
        reader, writer = await asyncio.open_connection("127.0.0.1", port.getHost().port)
        answer = await client(reader, writer)
        writer.close()
        await gone
        watched = reactor.getWriters()
        await port.stopListening().asFuture(loop)
        return answer, watched

    try:
        return loop.run_until_complete(asyncio.wait_for(visit(), 20))
    finally:
        loop.close()


@pytest.mark.parametrize("size", [0, 1, 600, 5_000_000])
def test_everything_arrives_in_order_before_the_close_also_when_the_socket_fills(size):
    async def read_late(reader, _writer):
        await asyncio.sleep(0.05)
        return await reader.read()

    chunks = [Random(number).randbytes(size) for number in range(4)]
    received, watched = served(chunks, read_late)
    assert (received == b"".join(chunks), watched) == (True, [])


def test_what_fits_is_sent_and_closed_with_no_wait_for_the_socket(monkeypatch):
    watched = []
    monkeypatch.setattr(AsyncioSelectorReactor, "addWriter", lambda _reactor, writer: watched.append(writer))
    assert served([b"one", b"two"], lambda reader, _writer: reader.read()) == (b"onetwo", [])
    assert watched == []


def test_a_reader_who_goes_away_in_mid_write_is_let_go():
    async def walk_off(reader, writer):
        first = await reader.readexactly(1)
        writer.transport.abort()
        return first

    assert served([b"x" * 20_000_000], walk_off) == (b"x", [])
