"""A site to measure, with a database of its own that this process shares."""

import os
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import django

from benchmarks.load import Load, load_on
from tests.rig.services import Services, services
from tests.rig.sites import Cluster, EmbeddedSite, Site

# The only setting that differs from a real site's.
RAISED_LIMITS = {"DURAK_RATE_LIMIT_FACTOR": "1000"}


class Stage(NamedTuple):
    site: Site
    load: Load
    services: Services | None = None


@contextmanager
def production(webs: int = 1) -> Iterator[Stage]:
    """PostgreSQL with fsync on, Redis, Daphne, both workers and beat."""
    with services() as running:
        cluster = Cluster(running.folder, running.database_url, running.redis_url, webs=webs, **RAISED_LIMITS)
        with cluster:
            counted = {
                "daphne": [web.pid for web in cluster.webs],
                "celery": [program.pid for program in (*cluster.workers, cluster.beat)],
                "postgres": [running.postgres.pid],
                "redis": [running.redis.pid],
            }
            with _joined(cluster), load_on(counted) as load:
                yield Stage(cluster, load, running)


@contextmanager
def embedded() -> Iterator[Stage]:
    with (
        tempfile.TemporaryDirectory() as folder,
        EmbeddedSite(folder, **RAISED_LIMITS) as site,
        _joined(site),
        load_on({"serve": [site.webs[0].pid]}) as load,
    ):
        yield Stage(site, load)


@contextmanager
def _joined(site: Cluster | EmbeddedSite) -> Iterator[None]:
    """Settings are read once, so each scenario runs in a process of its own."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the site is stopped on the way out
    os.environ.update(site.env, DJANGO_SETTINGS_MODULE="durak_site.settings")
    django.setup()
    yield
    if "Traceback" in site.output:
        raise RuntimeError(f"the site failed during the run:\n{site.output}")
