from celery import shared_task
from django.utils import timezone, translation

from games.live import pulse
from games.lobby.sweep import sweep_rooms
from games.table import bot_turns, clocks, hints


@shared_task
def sweep_clocks() -> None:
    now = timezone.now()
    pulse.notice_reconnection(now)
    clocks.sweep_games(now, pulse.stamp_sweep(now))
    sweep_rooms(now)


@shared_task
def close_abandoned() -> None:
    now = timezone.now()
    clocks.close_abandoned(now, pulse.stamp_sweep(now).calm_since)


@shared_task
def take_turn(game_id: int, version: int) -> None:
    bot_turns.play_turn(game_id, version)


@shared_task
def give_hint(game_id: int, user_id: int, language: str) -> None:
    with translation.override(language):
        hints.give_hint(game_id, user_id)
