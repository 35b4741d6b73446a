from random import Random
from urllib.parse import urlsplit

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve, reverse

from games.history import demo
from games.history.models import PROVISIONAL_GAMES, Standing
from games.lobby import seating
from games.lobby.models import Room
from games.table.models import Game, Step
from tests.rig.moderation import client_of, operator
from tests.rig.tables import person, play_out
from tests.rig.tour import tour

# They show one row at most, and most are allauth's own.
FORMS_AND_REDIRECTS = ("account_", "mfa_", "admin:login", "admin:logout", "history:review", "set_language")


def queries_at(stops):
    counts = {}
    for name, (path, viewer) in stops.items():
        client = client_of(viewer)
        client.get(path)  # fills what a process remembers for good, such as content types
        Room.objects.update(version=Room.objects.latest("version").version + 1)  # but the lobby reads every room anew
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200, name
        counts[name] = len(queries)
    return counts


def make_it_all_show(regular):
    Standing.objects.exclude(user=regular).filter(games__gt=1).update(rated_games=PROVISIONAL_GAMES)
    Step.objects.update(due_at=0)  # every live table is stuck


def test_no_page_makes_more_queries_when_there_is_more_to_show(db):
    regular = person()
    stops = tour(regular, seats=2, lines=2)
    make_it_all_show(regular)
    with_little = queries_at(stops)

    live = Game.objects.get(ended_at=None)
    play_out(live)
    seating.stand_up(live.room, regular)
    rng = Random(0)
    list(demo.play([regular, *demo.enrol(7, rng)], 10, rng))
    tour(person(), seats=3, lines=1)
    stops = tour(regular, seats=6, lines=8)
    make_it_all_show(regular)

    grown = {name: (with_little[name], count) for name, count in queries_at(stops).items() if count > with_little[name]}
    assert grown == {}


def routes(patterns, namespace=""):
    for route in patterns:
        if isinstance(route, URLResolver):
            yield from routes(route.url_patterns, f"{route.namespace}:" if route.namespace else namespace)
        else:
            yield namespace + route.name


def any_address(name):
    *namespace, name = name.split(":")
    resolver = get_resolver().namespace_dict[namespace[0]][1] if namespace else get_resolver()
    (_, arguments), *_ = resolver.reverse_dict[name][0]
    return reverse(":".join([*namespace, name]), kwargs=dict.fromkeys(arguments, 1))


def test_the_tour_leaves_out_no_page(db):
    toured = {resolve(urlsplit(path).path).view_name for path, _ in tour(person(), seats=2, lines=1).values()}
    others = {name for name in routes(get_resolver().url_patterns) if not name.startswith(FORMS_AND_REDIRECTS)} - toured
    client = client_of(operator())
    assert {name for name in others if client.get(any_address(name)).status_code != 405} == set()
