import pytest

from games.rules.cards import DECKS, NAMES, each, names
from games.rules.deal import Deal
from games.rules.pot import shares
from games.rules.settings import CannotDeal, Rules
from games.rules.view import public_view
from tests.rig.positions import after, position


def test_cards_are_dealt_in_blocks_from_the_dealers_left():
    deck = each(DECKS[36])
    deal = Deal.from_deck(Rules(), 3, deck, dealer=0)
    assert deal.hands == (tuple(deck[12:18]), tuple(deck[:6]), tuple(deck[6:12]))
    assert NAMES[deal.stock[-1]] == "AS"


def test_with_nothing_left_over_everyone_sees_the_dealers_trump():
    seen = public_view(Deal.from_deck(Rules(deck=24), 4, each(DECKS[24]), dealer=2).position())
    assert seen.stock == 0
    assert names(seen.known[2]) == ["AS"]


@pytest.mark.parametrize(("deck", "seats"), [(24, 5), (36, 7), (52, 7), (36, 1)])
def test_a_table_that_the_deck_cannot_serve_is_refused(deck, seats):
    with pytest.raises(CannotDeal, match="seats 2 to"):
        Deal.from_deck(Rules(deck=deck), seats, each(DECKS[deck]), dealer=0)


def test_odd_coins_go_to_those_who_went_out_first():
    table = position("9C KD | AH 7C 7D | 9D | 9H", attacker=0)
    table = after(table, "0 attack 9C", "3 attack 9H", "2 attack 9D", "1 resign")
    assert shares(table, 10) == [13, 0, 13, 14]
    assert shares(table, 11) == [14, 0, 15, 15]


def test_odd_coins_go_by_seat_among_those_still_in():
    assert shares(after(position("6H | 7H | 8H | 9H"), "0 resign"), 10) == [0, 14, 13, 13]


def test_a_draw_returns_every_stake():
    assert shares(after(position("6H | 7H"), "0 attack 6H", "1 cover 7H 6H"), 10) == [10, 10]


def test_a_penalised_hand_is_known_to_everyone_until_the_penalty_ends():
    table = after(position("7H 7D 9C | 8H 6C JD", tricky=True), "0 attack 7H", "1 challenge 7H")
    assert names(public_view(table).known[1]) == ["6C", "8H", "JD"]
    assert public_view(table).known[0] == 0
