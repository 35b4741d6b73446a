from functools import partial
from itertools import islice
from random import Random

import pytest

from games.bots import Level, advise, choose
from games.bots.arena import PLAYERS, match, turns
from games.bots.guessing import possible_deals
from games.bots.habits import next_to_act
from games.bots.yardsticks import greedy
from games.rules.cards import as_set, each
from games.rules.moves import CHALLENGE, RESIGN
from games.rules.settings import MODERN
from games.rules.view import seat_view
from tests.rig.positions import after, position


def with_unseen_cards_swapped(table, seat, rng):
    places = [each(hand & ~table.past.seen) if other != seat else [] for other, hand in enumerate(table.hands)]
    cards = [card for place in places for card in place] + list(table.stock[:-1])
    rng.shuffle(cards)
    hands = [
        hand ^ as_set(place) | as_set([cards.pop() for _ in place])
        for hand, place in zip(table.hands, places, strict=True)
    ]
    return table._replace(hands=tuple(hands), stock=(*cards, *table.stock[-1:]))


@pytest.mark.parametrize("level", Level)
def test_a_table_of_bots_plays_legally_to_the_end_under_any_settings(level, openings, hasty_master):
    for table in openings[:12]:
        game = list(islice(turns(table, [partial(choose, level)] * len(table.hands), Random(0)), 5000))
        assert game[-1].position.result is not None
        assert all(turn.move.kind is not RESIGN for turn in game)


def test_swapping_unseen_cards_never_changes_a_move_or_a_hint(positions, hasty_master):
    rng, changed = Random(3), 0
    for table in positions[::17]:
        seat = next_to_act(table)
        swapped = with_unseen_cards_swapped(table, seat, rng)
        changed += swapped != table
        views = seat_view(table, seat), seat_view(swapped, seat)
        for level in Level:
            assert len({choose(level, view, Random(7)) for view in views}) == 1
        assert advise(views[0]) == advise(views[1])
    assert changed > 100


def test_a_guessed_deal_shows_the_seat_just_what_it_saw(positions):
    for table in positions[::7]:
        seat = next_to_act(table)
        guess = next(possible_deals(seat_view(table, seat), Random(0)))
        assert seat_view(guess._replace(rules=table.rules, past=table.past), seat) == seat_view(table, seat)
        assert sum(guess.hands) + as_set(guess.stock) == sum(table.hands) + as_set(table.stock)


def test_a_stand_in_never_cheats_and_each_level_sometimes_does():
    view = seat_view(after(position("7H 8C 8D | 9D 6C", tricky=True), "0 attack 7H"), 1)
    for level in Level:
        assert {choose(level, view, Random(seed), honest=True).action for seed in range(100)} == {"take"}
        cheats = sum(choose(level, view, Random(seed)) in view.cheats for seed in range(100))
        assert 0 < cheats < 30


def test_a_better_bot_misses_fewer_cheats_and_none_challenges_an_honest_card():
    table = after(position("7H KC | 9D 9H", tricky=True), "0 attack 7H")
    cheated, honest = (seat_view(after(table, f"1 cover {card} 7H"), 0) for card in ("9D", "9H"))

    def challenges(view):
        return [sum(choose(level, view, Random(seed)).kind is CHALLENGE for seed in range(100)) for level in Level]

    novice, regular, master = challenges(cheated)
    assert 0 < novice < regular < master < 100
    assert challenges(honest) == [0, 0, 0]


@pytest.mark.parametrize(
    ("stock", "moves", "expected"),
    [
        ("6D 8S", [], "attack 7H"),
        ("6D 8S", ["0 attack 7H"], "cover 9H 7H"),
        ("6D 8S", ["0 attack KC"], "cover 6S KC"),
        ("6D 8S", ["0 attack 7S"], "take"),
        ("6D 8S", ["0 attack 7H", "1 cover 9H 7H"], "pass"),
        ("", ["0 attack 7H", "1 cover 9H 7H"], "attack 7S"),
    ],
)
def test_greedy_plays_its_lowest_card_and_throws_in_trumps_only_without_a_stock(stock, moves, expected):
    table = after(position("7H KC 7S | 9H AH 6S", stock=stock), *moves)
    assert greedy(seat_view(table, next_to_act(table)), Random(0)).action == expected


@pytest.mark.parametrize(("better", "worse", "games"), [("master", "regular", 30), ("regular", "novice", 60)])
def test_each_level_beats_the_one_below(better, worse, games, hasty_master):
    played = islice(match(PLAYERS[better], PLAYERS[worse], MODERN, 2, seed=1), games)
    assert sum(game[-1].position.result == seat for seat, game in played) < 0.4 * games
