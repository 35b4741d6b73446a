from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone

from games.history.records import record_of
from games.lobby import seating
from games.lobby.models import ChatLine, Room, Status
from games.members import audit
from games.ops import pruning, tasks
from games.rules.settings import MODERN
from tests.rig.tables import person, play_out, start_game

pytestmark = pytest.mark.django_db


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_chat_older_than_thirty_days_goes_in_batches_and_its_room_is_redrawn(monkeypatch):
    monkeypatch.setattr(pruning, "AT_A_TIME", 2)
    anna = person()
    room = seating.open_room(anna, rules=MODERN, size=2)
    for days in (90, 60, 40, 32, 31, 29, 0):
        ChatLine.objects.create(room=room, author=anna, text=str(days), said_at=days_ago(days))
    version = Room.objects.get(pk=room.pk).version
    tasks.prune()
    assert [line.text for line in room.lines.order_by("pk")] == ["29", "0"]
    assert Room.objects.get(pk=room.pk).version > version


@pytest.mark.parametrize(
    ("status", "emptied", "kept"), [(Status.CLOSED, 31, False), (Status.CLOSED, 29, True), (Status.WAITING, 31, True)]
)
def test_a_long_closed_room_goes_and_its_game_and_coins_stay(status, emptied, kept):
    game = start_game([person(), person()], stake=10)
    play_out(game)
    record = record_of(game)
    Room.objects.filter(pk=game.room_id).update(status=status, opened_at=days_ago(50), emptied_at=days_ago(emptied))
    tasks.prune()
    assert Room.objects.filter(pk=game.room_id).exists() == kept
    game.refresh_from_db()
    assert record_of(game) == record
    assert audit.run().faults == []


def test_beat_runs_it():
    assert tasks.prune.name in [entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()]
