"""The deployment on a PostgreSQL and a Redis of its own, with this process set up as one more of its programs."""

import os
import shutil
import signal
import sys
from contextlib import contextmanager

import django

from tests.rig.deployment import Deployment
from tests.rig.services import services


@contextmanager
def private_site(logs=None, **options):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("terminated"))  # so that the programs are stopped
    with services() as started:
        site = Deployment(started.folder, started.database_url, started.redis_url, **options).prepare()
        os.environ.update(site.env, DJANGO_SETTINGS_MODULE="durak_site.settings")
        django.setup()
        try:
            with site:
                yield site, started
        finally:
            if logs:
                logs.mkdir(parents=True, exist_ok=True)
                for log in started.folder.glob("*.log"):
                    shutil.copy(log, logs)
