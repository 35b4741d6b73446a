"""What `python -m tests.faults.memory` once found growing."""

import subprocess
import sys

import pytest
from django.conf import settings
from redis import Redis

from games.live.news import announce
from tests.rig.processes import ROOT

# Python withdrew it for holding more garbage, whatever its thresholds.
INCREMENTAL_COLLECTOR = (3, 14) <= sys.version_info < (3, 14, 5)

# Each stands for a socket: it is a cycle, and it lives long enough to grow old.
CHURN = """
import collections, weakref
from durak_site.tuning import tune_for_sockets

class Socket:
    def __init__(self):
        self.parts = [[self] for _ in range(100)]

tune_for_sockets()
alive, uncollected, most = collections.deque(maxlen=2000), weakref.WeakSet(), 0
for _ in range(20_000):
    alive.append(Socket())
    uncollected.add(alive[-1])
    most = max(most, len(uncollected))
print(most)
"""


def test_closed_sockets_do_not_pile_up():
    most = subprocess.run([sys.executable, "-c", CHURN], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert int(most) < (5 if INCREMENTAL_COLLECTOR else 2) * 2000


@pytest.mark.postgres
def test_a_worker_sends_all_its_news_over_one_connection(live_db):
    with Redis.from_url(settings.REDIS_URL) as redis:
        before = redis.info()["total_connections_received"]
        for _ in range(50):
            announce("room", room=0)
        assert redis.info()["total_connections_received"] - before < 10
