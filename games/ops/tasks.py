from celery import shared_task
from django.utils import timezone

from games.ops import pruning


@shared_task
def prune() -> None:
    pruning.prune(timezone.now())
