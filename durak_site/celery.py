import logging
import os
import sys
from typing import Any

from celery import Celery
from celery.signals import beat_init, task_prerun, worker_ready
from django.conf import settings
from django.db import close_old_connections

from durak_site import broker

logger = logging.getLogger(__name__)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "durak_site.settings")


def make_app(*, set_as_current: bool = True) -> Celery:
    made = Celery("durak", set_as_current=set_as_current)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    # Celery would otherwise reconnect to the database for every task, and the clocks are swept every second.
    made.add_defaults(lambda: {"CELERY_DB_REUSE_MAX": sys.maxsize})
    made.autodiscover_tasks()
    return made


@task_prerun.connect
def drop_broken_connections(task: Any, **_: Any) -> None:
    if not task.request.is_eager:
        close_old_connections()


@worker_ready.connect
def say_ready(sender: Any, **_: Any) -> None:
    if not settings.EMBEDDED:
        logger.info("Worker %s is ready", sender.hostname)


@beat_init.connect
def wait_for_the_broker(sender: Any, **_: Any) -> None:
    if not settings.EMBEDDED:
        broker.wait_for(sender.scheduler.connection)
        logger.info("Beat is ready")


app = make_app()
app.set_default()  # for threads, which have no current app
