from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Sum

from accounts.models import User
from games.history.models import Standing
from games.history.records import record_of
from games.lobby.models import Seat
from games.members import audit
from games.rules.record import Record
from games.table.models import Game, Player
from tests.rig.tables import person


def test_the_demo_plays_real_games_with_clean_books(db):
    call_command("demo", players=7, games=12, stdout=StringIO())
    assert (User.objects.count(), Game.objects.count(), Seat.objects.count()) == (7, 12, 0)
    assert Game.objects.filter(stake__gt=0, rated=True).exists()
    for game in Game.objects.all():
        record = Record.from_dict(record_of(game))
        assert record.proved
        assert record.play_through().position.result == ("draw" if game.durak is None else game.durak)
    assert Standing.objects.aggregate(games=Sum("games"))["games"] == Player.objects.count()
    assert audit.run().faults == []


def test_the_demo_refuses_a_database_that_has_users(db):
    person()
    with pytest.raises(CommandError, match="already has users"):
        call_command("demo", players=2, games=1)
    assert User.objects.count() == 1


@pytest.mark.parametrize(("players", "games"), [(1, 1), (-1, 0), (2, -1), (10**9, 1)])
def test_the_demo_refuses_numbers_that_make_no_sense(db, players, games):
    with pytest.raises(CommandError, match="--players must be"):
        call_command("demo", players=players, games=games)
