from celery import shared_task
from django.utils import timezone

from games.moderation import aftermath


@shared_task
def examine_ended_games() -> None:
    aftermath.examine_ended_games(timezone.now())


@shared_task
def forget_old() -> None:
    aftermath.forget_old(timezone.now())
