import random
import re
from html import unescape
from statistics import mean

import pytest
from hypothesis import given, settings, strategies

from games.rules.cards import names
from games.rules.judge import after as played
from games.rules.judge import legal_moves
from games.rules.moves import parse_move
from games.rules.position import each_seat
from games.rules.settings import MODERN
from games.rules.shuffle import shuffled_deal
from games.rules.view import public_view, seat_view
from games.table import fragments
from games.table.scene import Chair, Clock, Frame, Payoff, Scene
from games.table.shell import shell
from tests.rig.positions import after, deals, every_legal_move, position

CHAIRS = tuple(map(Chair, ["Anna", "Boris", "Vera", "Gleb", "Dasha", "Egor"]))


def scene_of(table, version=1, move=None, **more):
    return Scene(version, public_view(table), CHAIRS[: len(table.hands)], move)._replace(**more)


def told(table, *moves, to, **more):
    """The text of each fragment that a seat gets after these moves."""
    table = after(table, *moves)
    scene = scene_of(table, len(moves), parse_move(moves[-1]) if moves else None, **more)
    drawn = fragments.draw(scene, None if to is None else seat_view(table, to), "en")
    return {name: " ".join(unescape(re.sub("<.*?>", " ", html)).split()) for name, html in drawn.items()}


@pytest.mark.parametrize(
    ("moves", "seat", "line"),
    [
        ([], 0, "Your lead: play any card against Boris."),
        ([], None, "Anna is about to lead."),
        (["0 attack 7H"], 0, "Boris is defending. You may throw in."),
        (["0 attack 7H"], 1, "Cover 7♥, transfer, or take."),
        (["0 attack AC"], 1, "You cannot cover A♣. Press Take."),
        (["0 attack 7C"], 1, "You cannot cover 7♣. Transfer, or take."),
        (["0 attack 7H", "1 cover 9H 7H"], 0, "Throw in a card, or press Done."),
        (["0 attack 7H", "1 cover 9H 7H"], 1, "Anna may throw in or pass."),
        (["0 attack AC", "1 take"], 0, "Boris is taking. Nothing to add: press Done."),
        (["0 attack AC", "1 take"], 1, "You are taking. More cards may be thrown in."),
    ],
)
def test_one_line_says_what_to_do(moves, seat, line):
    assert told(position("7H 7C AC | 9H 7D", transfer=True), *moves, to=seat)["status"] == line


def test_the_first_lead_is_explained_by_the_lowest_trump():
    assert told(position("8S AC | 6S 7D", attacker=None, bout=1), to=0)["news"] == "Boris has the lowest trump, 6♠"


@pytest.mark.parametrize(
    ("card", "verdict"),
    [("AC", "Caught! A♣ was a cheat, so Anna plays with an open hand."), ("7H", "7♥ was honest, so you play")],
)
def test_a_verdict_names_whose_hand_is_opened(card, verdict):
    table = position("7H AC KD | 9H 7D 6C", tricky=True)
    assert verdict in told(table, "0 attack 7H", "0 attack AC", f"1 challenge {card}", to=1)["news"]


def test_the_end_names_the_durak_and_shows_coins_and_rating():
    payoffs = (Payoff(50, 1512, 12), Payoff(-50, 1488, -12, provisional=True))
    winner, durak = (
        told(position("7H | 9H 7D"), "0 attack 7H", "1 cover 9H 7H", to=seat, payoffs=payoffs)["result"]
        for seat in (0, 1)
    )
    assert winner == "Boris is the durak You win. Well played! Coins: +50 Rating: 1512 (+12)"
    assert durak == "You are the durak Coins: -50 Rating: 1488? (-12)"


@pytest.mark.parametrize("moves", [[], ["0 attack 7H"], ["0 attack 7H", "1 take"]])
def test_a_name_stays_text(moves):
    table = after(position("7H | 6D"), *moves)
    move = parse_move(moves[-1]) if moves else None
    html = shell(scene_of(table, move=move, chairs=(Chair('<x y="{card}">'),) * 2), None, Frame("1"))
    assert "<x" not in html
    assert '"{card}"' not in html
    assert "&lt;x y=&quot;{card}&quot;&gt;" in html


@settings(max_examples=20)
@given(deals(), strategies.integers())
def test_every_moment_can_be_drawn_and_shows_only_cards_that_lie_face_up(deal, seed):
    rng, table, move = random.Random(seed), deal.position(), None
    for version in range(60):
        seat = rng.randrange(len(table.hands))
        drawn = fragments.draw(scene_of(table, version, move), seat_view(table, seat), rng.choice(["en", "ru"]))
        for other, hand in enumerate(table.hands):
            shown = re.findall(r'data-card="(\w+)"', drawn[f"seat-{other}"])
            assert sorted(shown) == (sorted(names(hand)) if table.past.penalties[other] else [])
        assert sorted(re.findall(r'data-card="(\w+)"', drawn["hand"])) == sorted(names(table.hands[seat]))
        if table.result is not None:
            break
        move = rng.choice(every_legal_move(table))
        table = played(table, move)


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_a_push_averages_under_750_bytes(seats):
    sizes = []
    for seed in range(5):
        table, move, shown = shuffled_deal(MODERN, bytes([seed] * 32), [None] * seats).position(), None, {}
        while table.result is None:
            awaited = each_seat(public_view(table).awaited)
            scene = scene_of(table, len(sizes), move, clocks=tuple(Clock(seat, 30, 30) for seat in awaited))
            drawn = fragments.draw(scene, seat_view(table, 0), "en")
            sizes.append(sum(len(html.encode()) for name, html in drawn.items() if shown.get(name) != html))
            shown, move = drawn, legal_moves(table, awaited[0])[0][0]
            table = played(table, move)
    assert mean(sizes) < 750
