import io
import re
from functools import partial
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from accounts.coins.models import Entry, Pot, Wallet
from games.members import audit, tasks
from games.members.models import Audit
from games.table.models import Game, Player
from tests.rig.tables import person, play_out, start_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def live_game():
    """After a finished one, and with the triggers dropped until the test's transaction is rolled back."""
    play_out(start_game([person(), person()], stake=50, hands="7H | 6H 6D"))
    game = start_game([person(), person(), person()], stake=100)
    connection.check_constraints()  # PostgreSQL alters no table that has checks pending
    with connection.cursor() as cursor:
        for table in ("coins_entry", "coins_wallet", "coins_pot"):
            if connection.vendor == "postgresql":
                cursor.execute(f"ALTER TABLE {table} DISABLE TRIGGER USER")
                continue
            query = "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = %s"
            for (name,) in cursor.execute(query, [table]).fetchall():
                cursor.execute(f"DROP TRIGGER {name}")
    return game


def complaint():
    with pytest.raises(CommandError) as failure:
        call_command("audit")
    assert failure.value.returncode == 1
    return str(failure.value)


def test_right_books_pass_and_the_result_is_kept(live_game):
    output = io.StringIO()
    call_command("audit", stdout=output)
    assert "sum to zero" in output.getvalue()
    assert Audit.objects.get().faults == []


@pytest.mark.parametrize("field", ["amount", "balance"])
def test_any_corrupted_entry_is_named(live_game, field):
    for entry in Entry.objects.all():
        Entry.objects.filter(pk=entry.pk).update(**{field: getattr(entry, field) + 1})
        assert f"Entry {entry.pk} " in complaint()
        entry.save()
    assert audit.run().faults == []


def test_any_missing_entry_is_noticed(live_game):
    for entry in Entry.objects.all():
        Entry.objects.filter(pk=entry.pk).delete()
        assert f"Wallet {entry.wallet_id} " in complaint()
        entry.save()


def test_coins_from_nowhere_are_noticed(live_game):
    wallet = Wallet.objects.last()
    Wallet.objects.filter(pk=wallet.pk).update(balance=wallet.balance + 5)
    Pot.objects.filter(pk=live_game.pk).update(balance=302)
    faults = complaint()
    assert f"Wallet {wallet.pk} holds 905" in faults
    assert f"The pot of game {live_game.pk} holds 302" in faults
    assert "add up to +7, not to zero" in faults


def test_a_game_that_ended_unsettled_is_noticed(live_game):
    Game.objects.filter(pk=live_game.pk).update(ended_at=timezone.now())
    assert f"Game {live_game.pk} is not live, but 300 coins are held" in complaint()


def test_a_live_stake_that_was_not_taken_is_noticed(live_game):
    Game.objects.filter(pk=live_game.pk).update(stake=250)
    assert f"Game {live_game.pk} is played for 750 coins, but 300 are held" in complaint()


def test_a_stake_taken_from_the_wrong_player_is_noticed(live_game):
    Player.objects.filter(game=live_game, seat=1).update(user=person())
    assert f"Seat 1 of game {live_game.pk} has no entry" in complaint()


def test_the_hourly_audit_logs_its_faults_and_replaces_the_last_result(live_game, settings, caplog):
    assert tasks.audit_coins.name in [job["task"] for job in settings.CELERY_BEAT_SCHEDULE.values()]
    tasks.audit_coins()
    Game.objects.filter(pk=live_game.pk).update(ended_at=timezone.now())
    tasks.audit_coins()
    assert Audit.objects.get().faults[0] in caplog.text


def test_the_manuals_example_is_what_the_audit_says(live_game):
    stake = Entry.objects.filter(kind="stake").earliest("pk")
    Entry.objects.filter(pk=stake.pk).update(amount=-49)
    without_numbers = partial(re.sub, r"\d+", "N")
    assert without_numbers(complaint()) in without_numbers((Path(__file__).parents[2] / "docs/coins.md").read_text())
