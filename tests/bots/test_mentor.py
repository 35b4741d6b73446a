import json
import pickle
import re

import pytest
from django.utils import translation

from games.bots import Advice, advise, assess
from games.bots.reasons import Fact, Reason
from games.mentor import explain
from games.rules.moves import parse_move
from games.rules.view import seat_view
from tests.rig.positions import after, position

LONG_STOCK = "6C 6D 7D 8D 8C 10C 10D JC JH QC QH KD 8S"
# The ace must go first: led second, it would be too late.
WON = position("AS 7H | 8H")


def test_a_hint_names_the_move_and_what_it_has_over_the_next_best():
    table = position("7H 7C KC | 9H 6S AD", stock=LONG_STOCK)
    advice = advise(seat_view(after(table, "0 attack 7H"), 1))
    assert str(advice.move) == "1 cover 9H 7H"
    assert explain(advice).startswith("Cover the 7♥ with the 9♥: ")


def test_of_two_equal_cards_the_hint_says_so_and_argues_against_the_third():
    table = position("7H 7C AS KS 9S QS | 9H JD 10H AC JS 10S", stock=LONG_STOCK)
    assert re.fullmatch(
        r"Lead the 7.: you have 1 more card of its rank to throw in after it\. I rate leading the 7. about the same\.",
        explain(advise(seat_view(table, 0))),
    )


def test_a_proved_win_is_called_one():
    assert explain(advise(seat_view(WON, 0))) == (
        "Lead the A♠: against best play, leading the 7♥ loses. From here you can force a win."
    )


def test_russian_has_its_own_court_cards_and_plurals():
    cover = parse_move("1 cover KH JH")
    with translation.override("ru"):
        said = [explain(Advice(cover, Reason(Fact.AVOIDS_PICKING_UP, number=count))) for count in (1, 3, 5)]
    assert said == [
        f"Побейте В♥ картой К♥: иначе придётся взять {cards} и пропустить свой ход."
        for cards in ("1 карту", "3 карты", "5 карт")
    ]


@pytest.mark.parametrize("fact", Fact)
def test_every_fact_has_a_whole_sentence_in_both_languages(fact):
    advice = Advice(parse_move("0 attack QH"), Reason(fact, 40, 2), parse_move("0 pass"), wins=True)
    assert re.fullmatch(r"Throw in the Q♥: [^{}.]+\. [^{}.]+\.", explain(advice))
    with translation.override("ru"):
        assert re.fullmatch(r"Подкиньте Д♥: [^{}a-zA-Z]+\.", explain(advice))


def test_advice_survives_json_and_pickle():
    advice = advise(seat_view(WON, 0))
    stored = Advice.from_dict(json.loads(json.dumps(advice.as_dict())))
    assert stored == pickle.loads(pickle.dumps(advice)) == advice
    assert stored.move.kind is advice.move.kind


def test_a_thrower_who_is_not_awaited_is_told_to_keep_a_high_trump():
    table = position("AH AS 7C 9C 9D KC | 9H JD 10H AC QS KS", stock=LONG_STOCK)
    advice = advise(seat_view(after(table, "0 attack AH"), 0))
    assert explain(advice) == "Wait for now: that saves your trump, the A♠, for later."


def test_a_review_marks_a_win_thrown_away_and_not_the_best_move():
    view = seat_view(WON, 0)
    mistake = assess(view, parse_move("0 attack 7H"))
    assert (mistake.cost, str(mistake.better.move)) == (1, "0 attack AS")
    assert assess(view, parse_move("0 attack AS")) is None


def test_a_review_blames_no_move_in_an_ending_that_was_lost_anyway():
    view = seat_view(position("6H 7D 8C | AS"), 0)
    assert [assess(view, move) for move in view.moves] == [None] * 3


def test_a_review_marks_the_ace_of_trumps_led_early_but_not_a_slight_difference():
    view = seat_view(position("7H 7C AS 9D KC QD | 9H JD 10H AC QS KS", stock=LONG_STOCK), 0)
    assert assess(view, parse_move("0 attack AS")).better.reason.fact in (Fact.KEEPS_TRUMP, Fact.FOLLOW_UP)
    assert assess(view, parse_move("0 attack 7H")) is assess(view, parse_move("0 attack 7C")) is None


def test_a_review_marks_a_cheat_let_through_and_a_wrong_challenge():
    table = after(position("7H KC | 9D 9H", tricky=True), "0 attack 7H")
    cheated, honest = (seat_view(after(table, f"1 cover {card} 7H"), 0) for card in ("9D", "9H"))
    assert explain(assess(cheated, parse_move("0 pass")).better) == "Challenge the 9♦: it was played against the rules."
    assert assess(cheated, parse_move("0 challenge 9D")) is None
    assert str(assess(honest, parse_move("0 challenge 9H")).better.move) == "0 pass"
