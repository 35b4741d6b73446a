"""The way of a move, over real sockets to the real server."""

import json
import random
import re
import threading
import time

import pytest
from websockets.exceptions import InvalidStatus

from games.bots import Level
from games.lobby import starting
from games.rules.cards import NAMES, as_set, each
from games.rules.settings import Rules
from games.table.loading import every_state, load
from games.table.models import Step
from tests.rig.tables import person, start_game

HANDS = "7H 7D KD 9C | 8H 9D 6C AC"


@pytest.fixture
def table(join):
    def sit_down(hands=HANDS, **terms):
        people = [person() for _ in hands.split("|")]
        game = start_game(people, hands=hands, **terms)
        return game, people, [join(game.room, user) for user in people]

    return sit_down


def test_a_move_is_stored_before_any_seat_sees_it(table):
    game, _, (attacker, defender) = table()
    attacker.send("attack 7H")
    defender.wait_for_version(1)
    assert Step.objects.get(game=game, number=1).text == "0 attack 7H"
    assert defender.moves == ["cover 8H 7H", "take"]


def test_a_second_tab_shows_the_same_position_and_can_play(table, join):
    game, people, (first_tab, _) = table()
    first_tab.play("attack 7H")
    second_tab = join(game.room, people[0])
    assert (second_tab.version, second_tab.hand, second_tab.moves) == (1, first_tab.hand, ["attack 7D"])
    second_tab.play("attack 7D")
    first_tab.wait_for(lambda seat: seat.hand == ["9C", "KD"])


def test_a_step_whose_news_was_lost_still_reaches_the_table(table):
    game, _, (_, defender) = table()
    Step.objects.create(game=game, number=1, text="0 attack 7H", by="player", at=time.time(), due_at=time.time() + 30)
    defender.wait_for_version(1)
    assert "take" in defender.moves


def test_a_process_that_is_behind_reads_the_database_before_refusing(table):
    game, _, (_, defender) = table()
    Step.objects.create(game=game, number=1, text="0 attack 7H", by="player", at=time.time(), due_at=time.time() + 30)
    defender.send("take", version=1)
    defender.wait_for_version(2)
    assert defender.refusals == []


def test_bad_messages_change_nothing_and_the_table_plays_on(table):
    game, _, (attacker, defender) = table()
    attacker.play("attack 7H")
    move = {"game": game.pk, "version": 1, "move": "attack 7D"}
    for message, sentence in [
        ("{oops", "That message could not be understood."),
        ("[" * 4000, "That message could not be understood."),
        (b"\x00\xff", "That message could not be understood."),
        (json.dumps(move | {"move": "attack 7X"}), "That is not a move."),
        (json.dumps(move | {"padding": "я" * 2100}, ensure_ascii=False), "That message is too long."),
        (json.dumps(move | {"move": "take"}), "You are not the one defending."),
        (json.dumps(move | {"move": "attack 7H", "version": 0}), "That card is not in your hand."),
        (json.dumps(move | {"game": game.pk + 1}), "Too late: the table has moved on."),
    ]:
        attacker.socket.send(message)
        assert attacker.next_refusal() == sentence
    assert load(game.pk).version == 1
    defender.wait_for_version(1)
    defender.play(" Cover  8h 7h ")


def test_a_double_click_plays_once(table):
    game, _, (attacker, _) = table()
    attacker.send("attack 7H")
    attacker.send("attack 7H")
    attacker.next_refusal()
    assert load(game.pk).version == 1


def test_a_spectator_cannot_move(table, join):
    game, _, _ = table()
    for spectator in (join(game.room), join(game.room, person())):
        spectator.send("attack 7H")
        assert spectator.next_refusal() == "You are not playing at this table."


def test_a_stranger_with_a_private_rooms_link_is_sent_no_game(table, join):
    game, _, (attacker, _) = table(private=True)
    attacker.play("attack 7H")
    assert "data-card" not in "".join(join(game.room, person()).received)


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "http://elsewhere.test", "null"])
def test_a_page_of_another_origin_cannot_open_a_socket(table, join, origin):
    game, people, _ = table()
    with pytest.raises(InvalidStatus, match="403"):
        join(game.room, people[0], origin=origin)


def test_simultaneous_throw_ins_for_the_last_place_have_one_winner(table):
    """On PostgreSQL the two throwers are on different server processes."""
    for _ in range(8):
        game, _, seats = table("7H KD | 8H 9D | 7C QD | 7D JD")
        seats[0].play("attack 7H")
        throws = {seats[2]: "attack 7C", seats[3]: "attack 7D"}
        together = threading.Barrier(2)
        for seat in throws:
            seat.wait_for_version(1)
        for seat, move in throws.items():
            threading.Thread(target=lambda s=seat, m=move, b=together: (b.wait(), s.send(m))).start()
        seats[1].wait_for_version(2)
        loser = seats[5 - load(game.pk).step.seat]
        assert loser.next_refusal() == "There is no room for another card in this bout."
        assert (load(game.pk).version, len(loser.hand)) == (2, 2)


def test_the_real_worker_times_out_a_silent_player(table):
    game, _, (attacker, _) = table(clock=15)
    attacker.play("attack 7H")
    attacker.wait_for(lambda seat: "pass" in seat.moves, seconds=60)
    assert (str(load(game.pk).step), load(game.pk).by) == ("1 take", "clock")


def test_a_bot_answers_through_the_real_worker(join):
    human = person()
    seat = join(start_game([human], bots=[Level.MASTER], hands=HANDS).room, human)
    seat.play("attack 7H")
    seat.wait_for_version(2)
    assert (load(seat.game).by, load(seat.game).step.seat) == ("bot", 1)


def test_a_restart_returns_to_the_same_position(site, table, join):
    game, people, (attacker, defender) = table()
    attacker.play("attack 7H")
    defender.wait_for_version(1)
    for web in site.webs:
        web.kill()
        web.start()
    again = join(game.room, people[1])
    assert (again.version, again.hand, again.moves) == (1, defender.hand, defender.moves)
    again.play("take")


CARD = re.compile(r"(?<![\w-])(10|[2-9JQKAВДКТ])([CDHS♣♦♥♠])(?![\w-])")
LATIN = str.maketrans("ВДКТ♣♦♥♠", "JQKACDHS")


def cards_in(html):
    return {(rank + suit).translate(LATIN) for rank, suit in CARD.findall(html)}


def visible(state, seat):
    """Worked out here from the position, and not by the code under test."""
    position, deal = state.position, state.setup.deal
    cards = position.bout.cards | (position.past.last_bout.cards if position.past.last_bout else 0)
    cards |= as_set({deal.lowest_trump, position.past.trump_card, getattr(state.step, "card", -1)} - {None, -1})
    for owner, hand in enumerate(position.hands):
        cards |= hand if owner == seat or position.past.penalties[owner] else 0
    return {NAMES[card] for card in each(cards)}


@pytest.mark.parametrize(
    ("rules", "size"), [(Rules(), 2), (Rules(deck=24, transfer=True), 4), (Rules(deck=24, tricky=True), 3)]
)
def test_no_byte_sent_to_a_seat_names_a_card_that_it_may_not_see(join, rules, size):
    rng, people = random.Random(size), [person() for _ in range(size)]
    game = start_game(people, rules=rules)
    viewers = {seat: join(game.room, user, language=rng.choice(["en", "ru"])) for seat, user in enumerate(people)}
    viewers[None] = join(game.room)
    secrets = [game.seed]
    while not viewers[0].over:
        mover = rng.choice([viewer for viewer in viewers.values() if viewer.moves])
        [move] = rng.choices(mover.moves, [{"chal": 0.05, "take": 0.1}.get(move[:4], 1) for move in mover.moves])
        mover.play(rng.choice(mover.cheats) if mover.cheats and rng.random() < 0.1 else move, cheat=True)
        for viewer in viewers.values():
            viewer.wait_for_version(mover.version)
    for user in people:
        starting.agree(game.room, user)
    game.room.refresh_from_db()
    secrets += [game.room.game.seed, game.room.seed]
    states = {played: every_state(played) for played in (game.pk, game.room.game_id)}

    for seat, viewer in viewers.items():
        viewer.wait_for(lambda socket: socket.game != game.pk)
        named, shown_game, version = set(), game.pk, 0
        for html in viewer.received:
            shown_game = int(found[1]) if (found := re.search(r'data-game="(\d+)"', html)) else shown_game
            version = int(found[1]) if (found := re.search(r'id="turn" data-version="(\d+)"', html)) else version
            assert cards_in(html) <= visible(states[shown_game][version], seat), html
            assert not any(secret in html for secret in secrets)
            named |= cards_in(html)
        assert len(named) > 12  # so the search does find cards
