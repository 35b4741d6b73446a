from celery import shared_task
from django.utils import timezone

from games.lobby.sweep import clear_deserted


@shared_task
def clear_deserted_rooms() -> None:
    clear_deserted(timezone.now())
