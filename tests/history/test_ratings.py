import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import correlation

import pytest
from django.db import connection, transaction
from hypothesis import given
from hypothesis import strategies as st

from accounts.guests import create_guest
from games.bots import Level
from games.history.models import Standing
from games.history.ratings import Skill, after_game
from games.history.standings import rate
from games.table import absence
from games.table.commit import commit
from games.table.loading import load
from games.table.models import Closure, Player
from games.table.state import By, advance
from tests.rig.tables import make_moves, person, start_game

SKILLS = st.lists(st.builds(Skill, st.floats(500, 2500), st.floats(30, 200)), min_size=2, max_size=6)


def changes(game):
    return [player.rating_change for player in Player.objects.filter(game=game)]


@given(SKILLS, st.data())
def test_the_loser_falls_and_everyone_else_rises(skills, data):
    loser = data.draw(st.integers(0, len(skills) - 1))
    for seat, (before, after) in enumerate(zip(skills, after_game(skills, loser), strict=True)):
        assert after.rating < before.rating if seat == loser else after.rating > before.rating
        assert 0 < after.deviation < before.deviation + 1


@pytest.mark.parametrize("seats", range(2, 7))
def test_losing_a_fair_share_of_games_leaves_a_rating_where_it_was(seats):
    lost, won, *_ = [skill.rating - 1500 for skill in after_game([Skill()] * seats, loser=0)]
    assert lost + (seats - 1) * won == pytest.approx(0, abs=1e-6)


def test_ratings_find_hidden_strengths_at_tables_of_every_size():
    rng = Random(1)
    strengths, skills = [rng.gauss(0, 0.7) for _ in range(30)], [Skill()] * 30
    for _ in range(2000):
        table = rng.sample(range(30), rng.randint(2, 6))
        (loser,) = rng.choices(range(len(table)), [2.718 ** -strengths[player] for player in table])
        for player, skill in zip(table, after_game([skills[player] for player in table], loser), strict=True):
            skills[player] = skill
    assert correlation(strengths, [skill.rating for skill in skills]) > 0.9


def test_a_public_game_between_registered_players_is_rated(db):
    anna, boris = person(), person()
    game = start_game([anna, boris], hands="7H | 9H 6C")
    make_moves(game, "0 attack 7H", "1 take")
    assert changes(game) == [61, -61]
    assert [round(user.standing.rating) for user in (anna, boris)] == [1561, 1439]
    assert (boris.standing.games, boris.standing.duraks, boris.standing.fair_duraks) == (1, 1, 0.5)
    assert boris.standing.provisional


def test_a_result_is_provisional_until_the_tenth_rated_game(db):
    anna, boris = person(), person()
    for user, games in ((anna, 8), (boris, 9)):
        Standing.objects.create(
            user=user, games=games, duraks=0, fair_duraks=0, rated_games=games, rating=1500, deviation=99
        )
    game = start_game([anna, boris])
    make_moves(game, "0 resign")
    assert [payoff.provisional for payoff in load(game.pk).setup.payoffs] == [True, False]


@pytest.mark.parametrize("table", ["private", "mentor", "guest", "bot"])
def test_other_games_are_counted_but_not_rated(db, table):
    anna = person()
    people = [anna, create_guest() if table == "guest" else person()]
    bots = [Level.NOVICE] if table == "bot" else []
    game = start_game(people, bots=bots, private=table == "private", mentor=table == "mentor")
    make_moves(game, "0 resign")
    assert set(changes(game)) == {None}
    assert (anna.standing.games, anna.standing.duraks, anna.standing.rated_games) == (1, 1, 0)
    assert (anna.standing.rating, anna.standing.fair_duraks) == (1500, 1 / (2 + len(bots)))


def test_a_draw_moves_no_rating_and_adds_nothing_to_the_fair_share(db):
    anna = person()
    game = start_game([anna, person()], hands="7H | 9H")
    make_moves(game, "0 attack 7H", "1 cover 9H 7H")
    assert changes(game) == [0, 0]
    assert (anna.standing.games, anna.standing.fair_duraks) == (1, 0)


def test_a_closed_game_is_not_counted(db):
    absence.close(start_game([person(), person()]).pk, Closure.ABANDONED)
    assert not Standing.objects.exists()


@pytest.mark.parametrize(("returning", "loser"), [((), 2), ((2,), 3), ((2, 3), 0)])
def test_the_rated_loser_is_the_first_to_leave_and_not_return(db, returning, loser):
    people = [person() for _ in range(4)]
    game = start_game(people)
    for seat in (2, 3):
        absence.leave(game.pk, people[seat].pk)
    for seat in returning:
        absence.come_back(game.pk, people[seat].pk)
    make_moves(game, "0 resign")
    assert [seat for seat, change in enumerate(changes(game)) if change < 0] == [loser]


def test_an_ending_that_lost_its_race_rates_nobody_twice(db):
    anna = person()
    state = load(start_game([anna, person()]).pk)
    assert commit(advance(state, "0 resign", By.PLAYER, time.time()))
    assert not commit(advance(state, "1 resign", By.PLAYER, time.time()))
    assert (anna.standing.games, round(anna.standing.rating)) == (1, 1439)


def test_a_player_whose_account_is_gone_is_rated_as_a_newcomer(db):
    game = start_game([person(), person(), person()])
    Player.objects.filter(game=game, seat=1).update(user=None)
    make_moves(game, "0 resign")
    assert changes(game) == [-81, 40, 40]
    assert Standing.objects.count() == 2


@pytest.mark.parametrize(("rated", "queries"), [(False, 1), (True, 2)])
def test_counting_a_game_takes_the_same_few_queries_at_any_table(db, django_assert_num_queries, rated, queries):
    users = [person().pk for _ in range(6)]
    with django_assert_num_queries(queries):
        rate(users, 0, [], rated=rated)


def test_games_that_end_at_once_lose_no_count_and_never_deadlock(live_db):
    people = [person() for _ in range(4)]

    def end_games(seed):
        rng = Random(seed)
        for _ in range(10):
            with transaction.atomic():
                users = [user.pk for user in rng.sample(people, 4)]
                ratings = rate(users, 0, [], rated=True)
            yield from zip(users, [rating.change for rating in ratings], strict=True)
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        results = [result for batch in threads.map(list, map(end_games, range(4))) for result in batch]
    for standing in Standing.objects.filter(user__in=people):
        assert standing.games == standing.rated_games == 40
        assert round(standing.rating) == 1500 + sum(change for user, change in results if user == standing.pk)
