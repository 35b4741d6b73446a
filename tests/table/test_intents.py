"""Late and repeated messages are harmless."""

import pytest

from games.rules.record import Record
from games.table.intents import TOO_LATE, judge, read_intent
from games.table.state import By, Setup, Sitter, TableState, advance, dealt


def table(*moves, hands="7H 7D KD 9C | 8H 9D 6C AC | 7C 8C QD", **rules):
    record = {"format": 1, "rules": rules, "hands": [hand.split() for hand in hands.split("|")], "trump": "S"}
    deal = Record.from_dict(record | {"attacker": 0}).deal
    state = dealt(Setup(1, deal, tuple(Sitter(seat + 1, "", "") for seat in range(len(deal.hands)))), 0)
    for move in moves:
        state = advance(state, move, By.PLAYER, 0)
    return state


def send(state, seat, move, version, **fields):
    return judge(state, seat, read_intent({"game": 1, "version": version, "move": move} | fields), 0)


def test_someone_elses_throw_in_does_not_void_a_message():
    assert isinstance(send(table("0 attack 7H", "2 attack 7C"), 0, "attack 7D", version=1), TableState)


def test_a_new_bout_voids_it():
    state = table("0 attack 7H", "1 take", "0 pass", "2 pass")
    assert send(state, 2, "attack 7C", version=2) == TOO_LATE


def test_a_challenge_voids_it():
    state = table("0 attack 7H", "1 challenge 7H", tricky=True)
    assert send(state, 0, "attack 7D", version=1) == TOO_LATE


def test_a_pass_is_void_once_passes_were_cleared():
    state = table("0 attack 7H", "1 cover 8H 7H", "0 attack 7D", "1 cover 9D 7D")
    assert send(state, 2, "pass", version=2) == TOO_LATE
    assert isinstance(send(state, 2, "pass", version=4), TableState)


def test_a_pass_outlives_a_throw_in_after_a_take():
    assert isinstance(send(table("0 attack 7H", "1 take", "0 attack 7D"), 2, "pass", version=2), TableState)


def test_a_message_for_another_game_or_a_future_version_is_void():
    assert send(table(), 0, "attack 7H", version=0, game=2) == TOO_LATE
    assert send(table(), 0, "attack 7H", version=1) == TOO_LATE


def test_a_move_never_turns_into_a_cheat_that_its_sender_did_not_choose():
    state = table("0 attack 7H", tricky=True)
    assert send(state, 0, "attack KD", version=0) == "That card does not match a rank on the table."
    assert isinstance(send(state, 0, "attack KD", version=1, cheat="true"), TableState)


@pytest.mark.parametrize(
    "fields",
    [{"move": "1 attack 7H"}, {"move": ["take"]}, {"move": ""}, {"version": -1}, {"version": 1.5}, {"game": None}],
)
def test_a_malformed_message_is_no_intent(fields):
    assert read_intent({"game": 1, "version": 0, "move": "take"} | fields) is None
