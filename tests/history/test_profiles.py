import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from accounts import sanctions
from accounts.registration import register
from games.history import profiles
from games.history.chart import chart_of
from games.history.models import PROVISIONAL_GAMES, Standing
from tests.rig.tables import make_moves, person, start_game


def resigned(people, seat, **terms):
    game = start_game(people, **terms)
    make_moves(game, f"{seat} resign")
    return game


def ranked(rating, games=PROVISIONAL_GAMES):
    totals = {"games": games, "rated_games": games, "duraks": 0, "fair_duraks": 0}
    return Standing.objects.create(user=person(), rating=rating, deviation=100, **totals).user


def test_a_profile_weighs_the_durak_share_against_the_tables_played_at(db, client):
    anna = person()
    resigned([anna, person()], seat=0)
    resigned([anna, person(), person(), person()], seat=1)
    resigned([anna, person(), person(), person()], seat=2)
    resigned([anna, person()], seat=1)
    page = client.get(f"/player/{anna.username}/")
    assert re.findall(r"<b>(\d+)%</b>", page.text) == ["25", "38"]
    assert "The rating is provisional. Rated games so far: 4 of 10." in page.text
    ratings = page.context["ratings"]
    assert (ratings[:2], len(ratings), ratings[-1]) == ([1500, 1439], 5, round(anna.standing.rating))
    assert f"The rating went from 1500 to {ratings[-1]}." in page.text


def test_paging_lists_every_public_game_once_even_past_a_run_of_private_ones(db, client, monkeypatch):
    monkeypatch.setattr(profiles, "GAMES_A_PAGE", 2)
    monkeypatch.setattr(profiles, "GAMES_SEARCHED", 3)
    people = [person(), person()]
    games = [resigned(people, seat=0, private=number > 3).pk for number in range(7)]
    pages, link = [], [""]
    while link:
        html = client.get(f"/player/{people[0].username}/{link[0]}").text
        pages.append([int(game) for game in re.findall(r'href="/game/(\d+)/', html)])
        link = re.findall(r'href="(\?before=\d+)', html)
    assert pages == [[], [games[3], games[2]], [games[1], games[0]]]


@pytest.mark.parametrize("page", ["/player/{}/", "/leaderboard/"])
def test_queries_do_not_grow_with_the_games(db, client, page):
    anna, counts = person(), []
    client.force_login(anna)
    for _ in range(3):
        resigned([anna, person(), person()], seat=0)
        ranked(1600)
        with CaptureQueriesContext(connection) as queries:
            client.get(page.format(anna.username))
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_profile_is_found_in_any_letter_case(db, client):
    register("Иван Петров", None)
    assert "<h1>Иван Петров</h1>" in client.get("/player/иван петров/").text


@pytest.mark.parametrize("name", ["nobody", "%00", "a" * 5000, "...", "%F0%9F%83%8F"])
def test_an_unknown_name_is_no_page(db, client, name):
    assert client.get(f"/player/{name}/").status_code == 404


def test_a_player_can_be_blocked_and_unblocked_from_their_profile(db, client):
    anna, boris = person(), person()
    client.force_login(anna)
    for blocked in (True, False):
        (action,) = re.findall(r'action="(/blocks/[^"]+)"', client.get(f"/player/{boris.username}/").text)
        client.post(action)
        assert anna.blocks.filter(blocked=boris).exists() == blocked


def test_the_leaderboard_ranks_settled_ratings_and_leaves_out_the_banned(db, client):
    second, first, banned = ranked(1600), ranked(1700), ranked(1800)
    newcomer = ranked(1900, games=PROVISIONAL_GAMES - 1)
    ranked(1500, games=0)
    sanctions.impose(banned, sanctions.Kind.BAN, "Cheating")
    html = client.get("/leaderboard/").text
    rows = re.findall(r'href="/player/(\w+)/">.*?"number">([\d?]+)<', html, re.DOTALL)
    assert rows == [(first.username, "1700"), (second.username, "1600"), (newcomer.username, "1900?")]


@given(st.lists(st.integers(-500, 3500), min_size=2, max_size=101))
def test_a_chart_keeps_its_line_inside_a_few_gridlines(ratings):
    chart = chart_of(ratings)
    points = [[float(number) for number in point.split(",")] for point in chart.points.split()]
    assert all(0 <= down <= 100 for _, down in points)
    assert (len(points), points[0][0], points[-1][0]) == (len(ratings), 0, 100)
    assert points[ratings.index(max(ratings))][1] == min(down for _, down in points)
    assert 2 <= len(chart.gridlines) <= 6
