import io
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import blocks, sanctions
from accounts.coins import ledger
from accounts.coins.models import Entry
from accounts.denial import Denied
from accounts.guests import create_guest
from accounts.models import Session, User
from accounts.registration import register
from games.bots import Level
from games.lobby import seating, starting
from games.lobby.models import ChatLine
from games.members import audit, removal, tasks
from tests.rig.racing import race
from tests.rig.tables import person, play_out, session_cookie, start_game
from tests.rig.visitors import become_guest, told, who

pytestmark = pytest.mark.django_db
PASSWORD = {"password": "six of spades"}
QUICK = "7H | 6H 6D"


@pytest.fixture
def anna(client):
    user = register("Анна", PASSWORD["password"], email="anna@example.org")
    client.force_login(user)
    return user


def test_deleting_an_account_leaves_its_games_and_entries_with_no_name(client, anna):
    boris = person()
    game = start_game([anna, boris], stake=100, hands=QUICK)
    play_out(game)
    ChatLine.objects.create(room=game.room, author=anna, text="Hello")
    blocks.block(boris, anna)
    sanctions.impose(boris, "warn", "Spam", by=anna)
    ledger.adjust(boris, 1, "A kindness", anna)
    entries = list(Entry.objects.values())

    client.post("/accounts/delete/", PASSWORD)

    assert (who(client), list(User.objects.all()), ChatLine.objects.count()) == (None, [boris], 0)
    assert list(game.players.values_list("user", "coins")) == [(None, 100), (boris.pk, -100)]
    assert (list(Entry.objects.values()), audit.run().faults) == (entries, [])
    assert game.room.seats.get().user == boris
    dump = io.StringIO()
    call_command("dumpdata", stdout=dump)
    assert not re.search("Анна|anna@", dump.getvalue())
    assert "Анна" not in Client().get(reverse("history:replay", args=[game.pk])).text


def test_deleting_needs_the_password(client, anna):
    assert "not your password" in client.post("/accounts/delete/", {"password": "wrong"}).text
    assert who(client) == anna


def test_a_guest_deletes_with_no_password(client):
    become_guest(client)
    client.get("/accounts/delete/")
    assert User.objects.exists()
    client.post("/accounts/delete/")
    assert not User.objects.exists()


def test_nobody_deletes_their_account_in_a_game_even_one_they_left(client, anna):
    game = start_game([anna, person(), person()])
    for _ in ("seated", "left"):
        assert told(client.post("/accounts/delete/", PASSWORD))[-1].startswith("You are in a game.")
        seating.leave(game.room, anna)
    assert who(client) == anna


def test_staff_give_up_their_rights_first(anna):
    anna.is_staff = True
    with pytest.raises(Denied, match="staff"):
        removal.delete_account(anna)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("attempt", range(3))
def test_a_deletion_racing_a_deal_never_leaves_a_stake_without_its_owner(attempt):
    anna, boris = person(), person()
    room = seating.open_room(anna, size=2, stake=100)
    seating.sit(room, boris)
    starting.agree(room, boris)
    results = race(lambda: starting.start(room, anna), lambda: removal.delete_account(boris))
    assert sum(isinstance(result, Denied) for result in results) == 1
    assert audit.run().faults == []


def test_only_idle_guests_who_are_not_at_a_table_are_removed(monkeypatch, settings):
    monkeypatch.setattr(removal, "BATCH", 2)
    played, _idle, _another, seated, left, recent = (create_guest() for _ in range(6))
    registered = person()
    game = start_game([played], bots=[Level.NOVICE], hands=QUICK)
    play_out(game)
    seating.stand_up(game.room, played)
    seating.leave(start_game([seated, left], bots=[Level.NOVICE]).room, left)
    session_cookie(played)
    User.objects.update(last_seen=timezone.now() - timedelta(days=31))
    User.objects.filter(pk=recent.pk).update(last_seen=timezone.now() - timedelta(days=29))

    tasks.remove_idle_guests()

    assert set(User.objects.all()) == {seated, left, recent, registered}
    assert (game.players.count(), Session.objects.count()) == (2, 0)
    assert tasks.remove_idle_guests.name in [job["task"] for job in settings.CELERY_BEAT_SCHEDULE.values()]


def test_expired_sessions_go_with_them():
    kept, expired = session_cookie(person()), session_cookie(person())
    Session.objects.filter(pk=expired).update(expire_date=timezone.now() - timedelta(seconds=1))
    removal.remove_idle_guests()
    assert Session.objects.get().pk == kept
