import pytest
from django.urls import reverse

from games.bots import Level
from tests.rig.tables import person, start_game

HANDS = "7H 7D KD 9C | 8H 9D 6C AC"


def ask(client, game, user):
    client.force_login(user)
    return client.post(reverse("table:hint", args=[game.pk]), headers={"HX-Request": "true"})


@pytest.mark.django_db
@pytest.mark.parametrize("terms", [{}, {"private": True}, {"stake": 10}])
def test_the_mentor_is_refused_among_people_unless_the_host_turned_it_on(client, terms):
    people = [person(), person()]
    refused = ask(client, start_game(people, hands=HANDS, **terms), people[0])
    assert (refused.status_code // 100, refused.text) == (4, "The Mentor is not available at this table.")


@pytest.mark.django_db
def test_a_table_with_the_mentor_is_unrated_and_helps_only_its_players(client):
    people = [person(), person()]
    game = start_game(people, hands=HANDS, mentor=True)
    assert not game.rated
    assert ask(client, game, people[0]).status_code == 204
    assert ask(client, game, people[1]).text == "You have no move to make just now."
    assert ask(client, game, person()).text == "The Mentor is not available at this table."


@pytest.mark.django_db
def test_a_player_gets_thirty_hints_a_minute(client):
    human = person()
    game = start_game([human], bots=[Level.NOVICE], hands=HANDS)
    assert [ask(client, game, human).status_code for _ in range(31)] == [204] * 30 + [429]


def test_a_hint_reaches_only_the_player_who_asked(site, join, visit):
    human = person()
    game = start_game([human], bots=[Level.NOVICE], hands=HANDS)
    player, spectator = join(game.room, human), join(game.room)
    visit(game.room.get_absolute_url(), human).locator("[hx-post$='/hint/']").click()
    player.wait_for(lambda seat: 'data-move="attack' in seat.received[-1])
    player.play("attack 7H")
    spectator.wait_for_version(1)
    assert 'data-move="attack' not in "".join(spectator.received)
