from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.denial import Denied
from accounts.models import User
from games.bots import Level
from games.lobby import seating, starting
from games.lobby.admission import admit
from games.lobby.models import Room, Seat
from games.lobby.sweep import sweep_rooms
from games.moderation.models import Action
from games.table.models import Game
from tests.rig.moderation import press
from tests.rig.tables import person, play_out, start_game


def test_the_notice_is_on_every_page_as_text_until_it_is_cleared(olga, client):
    press(olga, "set_switches", notice="Back at <six>")
    assert all("Back at &lt;six&gt;" in client.get(path).text for path in ("/", "/lobby/", "/accounts/login/"))
    press(olga, "set_switches", notice="")
    assert 'class="banner"' not in client.get("/").text
    assert [action.details["new"] for action in Action.objects.order_by("pk")] == ["Back at <six>", ""]


def test_paused_sign_ups_let_nobody_new_in(olga, client):
    sign_up = lambda: client.post(reverse("account_signup"), {"username": "Newcomer", "password1": "a long new phrase"})  # noqa: E731
    press(olga, "set_switches", sign_ups_paused="on")
    sign_up()
    assert "not taking new players" in client.post(reverse("lobby:play"), follow=True).text
    assert list(User.objects.all()) == [olga]
    press(olga, "set_switches")
    sign_up()
    assert User.objects.named("Newcomer").exists()
    assert [action.kind for action in Action.objects.order_by("pk")] == ["pause-sign-ups", "resume-sign-ups"]


def test_paused_deals_let_games_finish_but_none_begin(anna, boris, olga, client):
    game = start_game([anna, boris])
    press(olga, "set_switches", deals_paused="on")
    play_out(game)
    starting.agree(game.room, anna)
    with pytest.raises(Denied, match="New games are paused"):
        starting.agree(game.room, boris)
    with pytest.raises(Denied, match="New games are paused"):
        starting.start(seating.open_room(host := person()), host, fill_with=Level.NOVICE)
    assert "New games are paused" in client.get("/").text
    press(olga, "set_switches")
    starting.agree(game.room, boris)
    assert Game.objects.count() == 2


def test_a_countdown_stopped_by_the_pause_is_explained_to_whoever_agrees_again(anna, boris, olga):
    room = seating.open_room(anna)
    seating.sit(room, boris)
    press(olga, "set_switches", deals_paused="on")
    Room.objects.update(starts_at=timezone.now() - timedelta(seconds=1))
    Seat.objects.update(seen_at=timezone.now())
    sweep_rooms(timezone.now())
    assert not Game.objects.exists()
    with pytest.raises(Denied, match="New games are paused"):
        starting.agree(room, anna)


def test_a_free_table_pays_one_query_for_moderation_and_a_staked_one_two(db, django_assert_max_num_queries):
    def moderation_queries(stake):
        people = [person(), person()]
        room = seating.open_room(people[0], stake=stake)
        with django_assert_max_num_queries(10) as made:
            admit(room, people, company=people, dealing=True)
        return sum("moderation_" in query["sql"] or "table_player" in query["sql"] for query in made.captured_queries)

    assert (moderation_queries(0), moderation_queries(10)) == (1, 2)
