"""People and games made through the site's own functions, with the cards stacked where a test needs them."""

import itertools
import secrets

from django.conf import settings
from django.test import Client

from accounts.registration import register
from games.lobby import seating, starting
from games.rules.record import Record
from games.rules.settings import MODERN
from games.table.commit import commit
from games.table.loading import load
from games.table.models import Game
from games.table.state import By, advance
from games.table.turns import default_move, due_at, first_awaited

_numbers = itertools.count(secrets.randbelow(10**6))


def person(name="Anna"):
    """A registered player with a name that no other test has."""
    return register(f"{name}{next(_numbers)}", None)


def session_cookie(user):
    client = Client()
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def start_game(people, *, bots=(), rules=MODERN, hands=None, stock="", trump="S", attacker=0, **terms):
    """Seat these people, then these bots, and deal. `hands="7H KC | 7S 9H"` replaces the shuffle's cards."""
    host, *guests = people
    room = seating.open_room(host, rules=rules, size=len(people) + len(bots), **terms)
    for guest in guests:
        seating.sit(room, guest)
        starting.agree(room, guest)
    for level in bots:
        seating.add_bot(room, host, level)
    game = starting.start(room, host)
    if hands:
        stack_cards(game, hands, stock=stock, trump=trump, attacker=attacker)
    return Game.objects.select_related("room").get(pk=game.pk)


def stack_cards(game, hands, *, stock="", trump="S", attacker=0):
    deal = {"format": 1, "rules": game.deal["rules"], "hands": [hand.split() for hand in hands.split("|")]}
    game.deal = Record.from_dict(deal | {"stock": stock.split(), "trump": trump, "attacker": attacker}).as_dict()
    game.save(update_fields=["deal"])
    game.steps.update(due_at=due_at(load(game.pk)))


def make_moves(game, *moves, at=None):
    """Commit moves such as "0 attack 7H" as their players' own."""
    state = load(game.pk)
    for move in moves:
        state = advance(state, move, By.PLAYER, at or state.at)
        assert commit(state)
    return state


def play_out(game):
    """Finish a game with the plainest moves."""
    state = load(game.pk)
    while not state.over:
        state = advance(state, str(default_move(state, first_awaited(state))), By.PLAYER, state.at)
        assert commit(state)
    game.refresh_from_db()
    return state
