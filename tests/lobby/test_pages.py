import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from games.lobby import invitation, seating
from games.lobby.models import Room
from games.rules.settings import CLASSIC, Rules
from tests.rig.rooms import seat_of, seated, snapshot_of, stored, waiting_room
from tests.rig.tables import person, start_game

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}
FORM = {"private": "false", "size": "2", "stake": "0", "clock": "30", "deck": "36", "draws": "on"} | {
    "throw_in": "everyone",
    "throw_in_from": "lead",
    "first_bout_limit": "6",
    "bout_limit": "6",
}


def url(name, room, *more):
    return reverse(f"lobby:{name}", args=[room.code, *more])


def test_fetching_pages_creates_no_guest(client):
    room, _ = waiting_room(1)
    for path in ("/", "/lobby/", "/new/", url("room", room), url("qr", room)):
        assert client.get(path).status_code == 200
    for path in ("/play/", "/quick-match/", url("sit", room)):
        assert client.get(path).status_code == 405
    assert User.objects.count() == 1


def test_play_now_puts_six_cards_in_a_new_visitors_hand(client):
    page = client.post("/play/", follow=True).text
    assert re.search(r'<div id="hand">(.*?)</div>', page)[1].count("data-card=") == 6


def test_every_page_shows_a_seated_player_the_way_back(client):
    room, anna = waiting_room(1)
    client.force_login(anna)
    for path in ("/", "/lobby/", reverse("accounts:privacy")):
        assert f'class="banner" href="{room.get_absolute_url()}"' in client.get(path).text


@pytest.mark.parametrize(
    ("changes", "rules"),
    [
        ({}, Rules()),
        ({"throw_in_from": "cover", "first_bout_limit": "5", "bout_limit": "none"}, CLASSIC),
        (
            {"deck": " 52 ", "transfer": "on", "tricky": "on", "throw_in": "NEIGHBOURS", "draws": ""},
            Rules(deck=52, transfer=True, tricky=True, throw_in="neighbours", draws=False),
        ),
    ],
)
def test_every_rule_can_be_reached_from_the_form(client, changes, rules):
    client.post("/new/", FORM | changes | {"name": "Даша", "private": "true", "size": "6", "clock": "60"})
    room = Room.objects.get(seats__user__username="Даша")
    assert (Rules(**room.rules), room.private, room.size, room.clock) == (rules, True, 6, 60)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"deck": "24", "size": "5"}, "deals to tables of 2 to 4"),
        ({"size": "9" * 5000}, "Select a valid choice"),
        ({"stake": "-10"}, "Select a valid choice"),
        ({"clock": "\x00"}, "Select a valid choice"),
        ({"deck": ""}, "required"),
        ({"stake": "10"}, "for registered players"),
        ({"name": "admin"}, "looks like staff"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_chosen(client, changes, why):
    page = client.post("/new/", FORM | {"transfer": "on"} | changes).text
    assert why in page
    assert re.search(r'name="transfer"[^>]* checked', page)
    assert not Room.objects.exists()
    assert not User.objects.exists()


def test_the_mentor_is_refused_at_a_staked_table(client):
    client.force_login(person())
    assert "only at free tables" in client.post("/new/", FORM | {"stake": "10", "mentor": "on"}).text


def test_opening_rooms_is_rate_limited(client):
    client.force_login(person())
    assert [client.post("/new/", FORM).status_code for _ in range(11)] == [302] * 10 + [200]


def test_a_visitor_refused_just_after_becoming_a_guest_gets_a_fresh_page(client):
    room, *_ = waiting_room(2, size=2)
    assert client.post(url("sit", room), headers=HTMX).headers["HX-Refresh"] == "true"
    assert "This table is full." in client.get(url("room", room)).text


@pytest.mark.parametrize("action", ["agree", "start", "start_with_bots", "add_bot", "say"])
@pytest.mark.parametrize("logged_in", [False, True])
def test_an_outsider_changes_nothing(client, action, logged_in):
    room, *_ = waiting_room(2)
    if logged_in:
        client.force_login(person())
    response = client.post(url(action, room), {"level": "novice", "text": "hello"}, headers=HTMX)
    assert 400 <= response.status_code < 500
    assert stored(room).version == room.version


def test_the_host_removes_a_player_and_a_huge_seat_number_is_only_refused(client):
    room, host, guest = waiting_room(2)
    client.force_login(host)
    assert "already gone" in client.post(url("remove", room, 10**30), headers=HTMX).text
    client.post(url("remove", room, seat_of(guest).pk), headers=HTMX)
    assert seated(room) == {host.pk}


@pytest.mark.parametrize("entropy", ["", "a" * 31, "a" * 33, "g" * 32, "a" * 16 + "," + "a" * 15])
def test_randomness_is_32_hex_digits(client, entropy):
    room, anna = waiting_room(1)
    client.force_login(anna)
    offer = {"seed_hash": snapshot_of(room).seed_hash, "entropy": entropy}
    assert client.post(url("entropy", room), offer).status_code == 400
    assert seat_of(anna).entropy == ""


def test_the_room_shows_the_seeds_hash_and_never_the_seed(client):
    room, anna = waiting_room(1)
    client.force_login(anna)
    page = client.get(url("room", room)).text
    assert f"<code>{snapshot_of(room).seed_hash}</code>" in page
    assert room.seed not in page


@pytest.mark.parametrize("private", [False, True])
def test_a_spectator_sees_only_a_public_game_and_no_hand(client, private):
    page = client.get(url("room", start_game([person(), person()], private=private).room)).text
    assert ("data-game=" in page) != private
    assert not re.search(r'<div id="hand">[^/]*data-card=', page)


def test_a_link_retyped_in_capitals_still_opens_the_room(client):
    room, _ = waiting_room(1, private=True)
    assert f'data-code="{room.code}"' in client.get(f"/room/{room.code.upper()}/").text


def test_an_invitation_has_a_preview(client):
    room, anna = waiting_room(1, private=True, rules=Rules(transfer=True))
    page = client.get(url("room", room)).text
    assert f'og:title" content="{anna.username} invites you to play Durak"' in page
    assert 'og:description" content="No stake · 36 cards · 30 s a move · With transfer"' in page


@pytest.mark.parametrize(
    ("site_url", "network_url", "host", "origin"),
    [
        ("https://durak.example", "http://192.168.1.5:8000", "localhost:8000", "https://durak.example"),
        ("", "http://192.168.1.5:8000", "localhost:8000", "http://192.168.1.5:8000"),
        ("", "http://192.168.1.5:8000", "127.0.0.1:8000", "http://192.168.1.5:8000"),
        ("", "http://192.168.1.5:8000", "[::1]:8000", "http://192.168.1.5:8000"),
        ("", "http://192.168.1.5:8000", "kitchen.lan:8000", "http://kitchen.lan:8000"),
        ("", "", "localhost:8000", "http://localhost:8000"),
    ],
)
def test_an_invitation_carries_an_address_that_a_friend_can_reach(
    client, settings, site_url, network_url, host, origin
):
    settings.SITE_URL, settings.NETWORK_URL, settings.ALLOWED_HOSTS = site_url, network_url, ["*"]
    room, _ = waiting_room(1)
    link = f"{origin}/room/{room.code}/"
    assert f'value="{link}"' in client.get(url("room", room), headers={"Host": host}).text
    assert client.get(url("qr", room), headers={"Host": host}).content == invitation.qr_code(link)


@pytest.mark.parametrize("path", ["/", "/lobby/"])
def test_the_lists_take_as_many_queries_for_many_tables_as_for_one(client, path):
    counts = []
    for more in (1, 8):
        for _ in range(more):
            seating.add_bot(*waiting_room(1, size=3))
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts.append(len(queries))
    assert counts[0] == counts[1]
