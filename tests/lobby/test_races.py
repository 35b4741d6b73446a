"""Requests that arrive together at a real site: on PostgreSQL, through two server processes."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import pytest
from django.urls import reverse

from games.lobby.models import Seat
from tests.rig.rooms import attended_room, seated
from tests.rig.tables import person, session_cookie

TOKEN = "t" * 32
ROUNDS = 4


@pytest.fixture
def together(site):
    """`together((user, url name, room), ...)` posts them all at once, and gives those that were accepted."""
    with httpx.Client(trust_env=False, timeout=30) as client:

        def post_all(*requests):
            ready = Barrier(len(requests))
            cookies = [session_cookie(user) for user, *_ in requests]

            def post(index):
                _, name, *room = requests[index]
                address = site.urls[index % len(site.urls)] + reverse(name, args=[one.code for one in room])
                headers = {"Cookie": f"sessionid={cookies[index]}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
                ready.wait()
                response = client.post(address, headers=headers | {"HX-Request": "true"})
                assert response.status_code < 500
                return response.is_success

            with ThreadPoolExecutor(len(requests)) as threads:
                accepted = list(threads.map(post, range(len(requests))))
            return [request for request, success in zip(requests, accepted, strict=True) if success]

        yield post_all


def test_of_simultaneous_joins_for_the_last_seat_exactly_one_wins(together):
    for _ in range(ROUNDS):
        room, host = attended_room(1, size=2, private=True, stake=10)
        [(winner, *_)] = together(*((person(), "lobby:sit", room) for _ in range(4)))
        assert seated(room) == {host.pk, winner.pk}


def test_simultaneous_start_clicks_deal_once(together):
    for _ in range(ROUNDS):
        room, host, _ = attended_room(2, private=True)
        assert len(together(*[(host, "lobby:start", room)] * 2)) == room.games.count() == 1


def test_someone_who_sits_down_in_two_rooms_at_once_has_one_seat(together):
    for _ in range(ROUNDS):
        anna = person()
        assert together(*((anna, "lobby:sit", attended_room(1, size=3, private=True)[0]) for _ in range(2)))
        assert Seat.objects.filter(user=anna).count() == 1


def test_two_people_can_swap_tables_at_once(together):
    for _ in range(ROUNDS):
        (first, anna), (second, boris) = (attended_room(1, size=3, private=True) for _ in range(2))
        together((anna, "lobby:sit", second), (boris, "lobby:sit", first))
        assert (seated(first), seated(second)) == ({boris.pk}, {anna.pk})


def test_a_double_click_on_play_now_deals_one_game(together):
    for _ in range(ROUNDS):
        anna = person()
        assert together(*[(anna, "lobby:play")] * 2)
        assert anna.plays.count() == 1
