"""What runs with nobody waiting for it: the periodic tasks, and the operator's commands."""

import json
import os
import tempfile
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from accounts.models import User
from benchmarks.pages.stopwatch import Timing, timed
from games.history.records import record_of
from games.live.models import Pulse
from games.live.pulse import stamp, stamp_web
from games.moderation.signs import look_for_signs
from games.table.models import Game
from tests.rig.sites import Cluster

TIMES = 10
MANY_RECORDS = 2000
EVERYTHING = [os.getpid()]  # the site and its database are this process's children


def periodic(regular: User) -> Iterator[tuple[str, Timing]]:
    """An hourly task runs once, on an hour's work. The others are timed as they mostly run, with nothing due."""
    for name, entry in settings.CELERY_BEAT_SCHEDULE.items():
        task, often = import_string(entry["task"]), isinstance(entry["schedule"], int)
        if often:
            task()
        yield name.replace("-", "_"), timed(task, EVERYTHING, TIMES if often else 1, first=_look_long_awake)
    won = regular.plays.latest("coins").game
    yield "examine_a_staked_win", timed(partial(look_for_signs, won, timezone.now()), EVERYTHING, TIMES)


def _look_long_awake() -> None:
    """After an outage the sweeps hold back."""
    now = timezone.now()
    stamp_web(UUID(int=0), now)
    stamp(Pulse.Name.OUTAGE, now - timedelta(hours=1))
    stamp(Pulse.Name.SWEEP, now)


def commands(site: Cluster, games: list[Game]) -> Iterator[tuple[str, Timing]]:
    """With the start of the interpreter. A fault in the books or in a record stops the run."""

    def run(*arguments: str) -> Timing:
        return timed(lambda: site.manage(*arguments).check_returncode(), EVERYTHING, 1)

    yield "audit_command", run("audit")
    records = [json.dumps(record_of(game)) for game in games]
    with tempfile.TemporaryDirectory() as folder:
        for count in (1, MANY_RECORDS):
            file = Path(folder, f"{count}.jsonl")
            file.write_text("\n".join(islice(cycle(records), count)))
            yield f"replay_command_{count}", run("replay", str(file))
