"""How the sweep learns that the site itself was away."""

import os
import signal
import time
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import httpx
import pytest
from django.utils import timezone

from games.live import pulse
from games.live.models import Pulse
from games.lobby.models import Seat
from games.table.clocks import sweep_games
from games.table.loading import load
from games.table.turns import due_at
from tests.rig.processes import eventually
from tests.rig.tables import person, start_game

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)
FIRST, SECOND, NEWCOMER = uuid4(), uuid4(), uuid4()


def calm_until(now, *processes):
    for process in processes:
        pulse.stamp_web(process, now)
    pulse.stamp(Pulse.Name.SWEEP, now)
    pulse.stamp(Pulse.Name.OUTAGE, LONG_AGO)


def calm_since_each_second(start, seconds, *serving):
    """What the sweep makes of these processes' stamps, in seconds from the start."""
    for now in (start + timedelta(seconds=second) for second in range(1, seconds + 1)):
        for process in serving:
            pulse.stamp_web(process, now)
        calm_since = pulse.stamp_sweep(now).calm_since
        yield None if calm_since == LONG_AGO else (calm_since - start).total_seconds()


@pytest.mark.parametrize(
    ("serving", "calm_since"),
    [
        ([FIRST, SECOND], [None] * 6),
        ([FIRST], [None, None, None, 4, 4, 4]),
        ([], [None, None, None, 4, 5, 6]),
        ([FIRST, SECOND, NEWCOMER], [1] * 6),
    ],
    ids=["all well", "one is gone", "all are gone", "one more starts"],
)
def test_an_outage_lasts_only_while_no_web_process_serves(db, serving, calm_since):
    calm_until(start := timezone.now(), FIRST, SECOND)
    assert list(calm_since_each_second(start, 6, *serving)) == calm_since


def test_a_gap_between_sweeps_is_an_outage(db):
    calm_until(now := timezone.now(), FIRST)
    pulse.stamp(Pulse.Name.SWEEP, now - timedelta(seconds=6))
    assert pulse.stamp_sweep(now).calm_since == now == pulse.calm_since()


@pytest.mark.parametrize("others", [[], [SECOND]], ids=["alone", "one of two"])
@pytest.mark.parametrize(
    ("silent_from", "silent_until", "comes_back", "step"),
    [
        (-1.5, 0.2, NEWCOMER, "restart"),
        (-2, 2, FIRST, "restart"),
        (-2.5, 30, NEWCOMER, "restart"),
        (-1.2, 0.4, FIRST, "0 attack 7D"),
    ],
    ids=["a quick restart", "a stall", "a long outage", "a late stamp"],
)
def test_no_clock_runs_out_while_a_web_process_is_silent(db, others, silent_from, silent_until, comes_back, step):
    game = start_game([person(), person()], hands="6S 9H 7D KC | 8H 8D 9C AC")
    deadline = datetime.fromtimestamp(due_at(load(game.pk)), UTC)

    def sweep(seconds, serving):
        now = deadline + timedelta(seconds=seconds)
        for process in serving:
            pulse.stamp_web(process, now)
        pulse.stamp(Pulse.Name.SWEEP, now)
        Seat.objects.update(seen_at=now)
        sweep_games(now, pulse.stamp_sweep(now))
        return load(game.pk)

    calm_until(deadline + timedelta(seconds=silent_from), FIRST, *others)
    assert sweep(0.1, others).version == 0
    sweep(silent_until, [comes_back, *others])
    assert str(sweep(silent_until + 2, [comes_back, *others]).step) == step


def test_a_real_web_process_that_hangs_is_an_outage(site):
    for url in site.urls:
        httpx.get(url, trust_env=False)
    eventually(lambda: timezone.now() - pulse.calm_since() > timedelta(seconds=2))
    hung_at = timezone.now()
    os.kill(site.webs[0].pid, signal.SIGSTOP)
    time.sleep(pulse.LONGEST_STALL.total_seconds() + 0.5)
    os.kill(site.webs[0].pid, signal.SIGCONT)
    eventually(lambda: pulse.calm_since() > hung_at)
