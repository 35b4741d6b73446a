"""One web process, whose wire to PostgreSQL fails in the ways that a crash cannot be timed to hit."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.live import pulse
from games.live.models import Pulse
from games.table.loading import load
from tests.faults.relay import Relay
from tests.rig.processes import eventually
from tests.rig.seat_socket import SeatSocket
from tests.rig.sites import Cluster
from tests.rig.tables import person, session_cookie, start_game

pytestmark = pytest.mark.postgres
NOTICE = "no clock is running"


def resumed(seat):
    return NOTICE not in ["", *(html for html in seat.received if 'id="paused"' in html)][-1]


@pytest.fixture(scope="module")
def web(site):
    parts = urlsplit(site.env["DATABASE_URL"])
    with closing(Relay(parts.hostname, parts.port or 5432)) as relay:
        relayed = parts._replace(netloc=f"{parts.netloc.rpartition('@')[0]}@127.0.0.1:{relay.port}")
        cluster = Cluster(settings.DATA_DIR, relayed.geturl(), settings.REDIS_URL, webs=1)
        daphne = cluster.webs[0].start()
        yield SimpleNamespace(url=cluster.url, relay=relay)
        daphne.kill()
    assert "Traceback" not in daphne.output, daphne.output


@pytest.fixture
def table(web):
    people = [person(), person()]
    game = start_game(people, hands="7H 7D KC | 7S 9H AH", clock=60)
    with ExitStack() as sockets:
        yield game, *(sockets.enter_context(closing(SeatSocket(web.url, game.room, session_cookie(p)))) for p in people)


def test_a_move_whose_commit_was_never_answered_stands_once_and_reaches_everyone(web, table):
    game, anna, boris = table
    web.relay.lose_answer_to = b"attack 7H"
    anna.send("attack 7H", version=0)
    assert "paused" in anna.next_refusal()
    for seat in (anna, boris):
        seat.wait_for_version(1)
        seat.wait_for(resumed)
    anna.send("attack 7H", version=0)
    assert "not in your hand" in anna.next_refusal()
    boris.play("cover 9H 7H")
    assert load(game.pk).version == 2


def test_while_the_database_hangs_everyone_is_told_and_no_move_is_shown(web, table):
    game, anna, boris = table
    boris.send("take")
    boris.next_refusal()  # so his socket has finished connecting
    web.relay.flowing.clear()
    try:
        anna.send("attack 7H")
        for seat in (anna, boris):
            seat.wait_for(lambda seat: NOTICE in seat.received[-1])
            assert seat.version == 0
        with closing(SeatSocket(web.url, game.room)) as newcomer:
            assert NOTICE in newcomer.received[0]
        boris.send("take")
        assert "paused" in boris.next_refusal()
    finally:
        web.relay.flowing.set()
    boris.wait_for_version(1)
    boris.wait_for(resumed)


def test_a_full_pool_of_dead_connections_fails_no_page(web):
    with httpx.Client(base_url=web.url, trust_env=False, timeout=30) as client, ThreadPoolExecutor(16) as visitors:
        web.relay.delay = 0.05
        eventually(lambda: list(visitors.map(client.get, ["/lobby/"] * 16)) and len(web.relay.links) > 12)
        web.relay.delay = 0
        web.relay.cut()
        eventually(lambda: web.relay.links)
        assert [client.get("/lobby/").status_code for _ in range(3)] == [200] * 3


@pytest.mark.django_db(transaction=True)
def test_an_outage_too_brief_to_leave_a_gap_still_restarts_the_clocks():
    now = timezone.now()
    pulse.notice_reconnection(now)
    pulse.stamp(Pulse.Name.OUTAGE, now - timedelta(days=1))
    pulse.notice_reconnection(now)
    assert pulse.calm_since() < now
    connection.close()
    pulse.notice_reconnection(now)
    assert pulse.calm_since() == now
