import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from accounts.coins import ledger
from accounts.denial import Denied
from accounts.guests import create_guest, ensure_user
from accounts.models import Session, User
from accounts.registration import register
from games.bots import Level
from tests.rig.racing import race
from tests.rig.tables import start_game
from tests.rig.visitors import become_guest, who

pytestmark = pytest.mark.django_db


def test_fetching_pages_makes_no_guest_and_no_session(client):
    for path in ("/", "/preferences/", "/conduct/", "/privacy/", "/accounts/login/", "/accounts/signup/"):
        assert client.get(path).status_code == 200
    assert (User.objects.count(), Session.objects.count()) == (0, 0)


def test_a_view_cannot_make_a_guest_on_a_get(rf):
    request = rf.get("/")
    request.user = AnonymousUser()
    with pytest.raises(RuntimeError):
        ensure_user(request)


def test_a_visitor_becomes_one_guest_with_no_password_and_no_coins(client):
    guest = become_guest(client)
    assert become_guest(client) == guest
    assert re.fullmatch(r"Guest \d{4}", guest.username)
    assert (guest.is_guest, guest.has_usable_password(), ledger.balance(guest)) == (True, False, 0)


def test_a_guest_keeps_a_free_name_and_gets_a_number_after_a_taken_one():
    assert create_guest(" Anna ").username == "Anna"
    assert re.fullmatch(r"anna \d\d", create_guest("anna").username)
    create_guest("A" * 20)
    assert re.fullmatch(r"A{17} \d\d", create_guest("A" * 20).username)


def test_a_guest_cannot_pass_for_staff():
    with pytest.raises(Denied, match="looks like staff"):
        create_guest("Moderator")


def test_signing_up_keeps_a_guests_games_seat_and_preferences(client, sign_up):
    client.post("/preferences/", {"language": "en", "four_colours": "on"})
    guest, guests_key = who(client), client.session.session_key
    game = start_game([guest], bots=[Level.NOVICE])
    sign_up("Anna")
    anna = who(client)
    assert (anna.pk, anna.username, anna.is_guest, anna.four_colours) == (guest.pk, "Anna", False, True)
    assert (anna.plays.get().game, anna.seat.room, ledger.balance(anna)) == (game, game.room, 1000)
    assert anna.seat.room.version > game.room.version
    assert not Session.objects.filter(session_key=guests_key).exists()


def test_a_guest_is_offered_their_typed_name_and_may_keep_it(client, sign_up):
    client.force_login(create_guest("Anna"))
    assert 'value="Anna"' in client.get("/accounts/signup/").text
    sign_up("Anna")
    assert not who(client).is_guest


@pytest.mark.django_db(transaction=True)
def test_a_guest_signing_up_twice_at_once_gets_the_coins_once():
    guest = create_guest()
    results = race(lambda: register("Anna", "a", guest=guest), lambda: register("Hanna", "b", guest=guest))
    assert {type(result) for result in results} == {User, Denied}
    assert ledger.balance(guest) == 1000


def test_a_guest_can_log_in_to_an_account(client, ivan, log_in):
    become_guest(client)
    log_in()
    assert who(client) == ivan


@pytest.mark.parametrize("page", ["password/change", "password/set", "email"])
def test_a_guest_cannot_get_a_password_except_by_signing_up(client, mail, page):
    become_guest(client)
    assert client.post(f"/accounts/{page}/").url == "/accounts/signup/"


def test_preferences_are_saved_and_the_language_changes_at_once(client):
    client.post("/preferences/", {"language": "ru", "four_colours": "on", "auto_pass": "on"})
    user = who(client)
    assert (user.four_colours, user.sound, user.auto_pass) == (True, False, True)
    page = client.get("/preferences/").text
    assert '<html lang="ru">' in page
    assert 'class="four-colours' in page


def test_an_unknown_language_saves_nothing(client):
    assert "valid choice" in client.post("/preferences/", {"language": "xx"}).text
    assert who(client) is None


def test_a_visit_is_noted_only_every_few_minutes(client):
    guest = become_guest(client)
    client.get("/conduct/")
    assert who(client).last_seen == guest.last_seen
    User.objects.update(last_seen=timezone.now() - timedelta(minutes=6))
    client.get("/conduct/")
    assert who(client).last_seen > guest.last_seen
