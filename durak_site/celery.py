import os
import sys
from typing import Any

from celery import Celery
from celery.signals import task_prerun
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "durak_site.settings")


def make_app(*, set_as_current: bool = True) -> Celery:
    made = Celery("durak", set_as_current=set_as_current)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    # Celery would otherwise reconnect to the database for every task, and the clocks are swept every second.
    made.add_defaults({"CELERY_DB_REUSE_MAX": sys.maxsize})
    made.autodiscover_tasks()
    return made


@task_prerun.connect
def drop_broken_connections(task: Any, **_: Any) -> None:
    if not task.request.is_eager:
        close_old_connections()


app = make_app()
app.set_default()  # for threads, which have no current app
