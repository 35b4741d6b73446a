"""The shuffle is even, and the docs, the server and the browser agree on it."""

import json
import re
from collections import Counter
from itertools import chain
from pathlib import Path
from random import Random

import pytest

from games.rules.cards import DECKS, each
from games.rules.record import Record, proof
from games.rules.settings import MODERN, Rules
from games.rules.shuffle import shuffled_deal
from tests.rig.tables import make_moves, person, start_game

DOCS = (Path(__file__).parents[2] / "docs/fair-deals.md").read_text()
VECTORS = [json.loads(block) for block in re.findall(r"```json\n(.*?)```", DOCS, re.DOTALL)]
DEALS = 7200
# What chi-square exceeds one time in a thousand, by degrees of freedom.
CRITICAL = {2: 13.8, 35 * 35: 1383.7}


def deck_of(deal):
    seats = len(deal.hands)
    return [*chain(*(deal.hands[(deal.dealer + step) % seats] for step in range(1, seats + 1))), *deal.stock]


def chi_square(counts, cells):
    expected = sum(counts.values()) / cells
    return sum(count**2 for count in counts.values()) / expected - sum(counts.values())


def unevenness(decks):
    """Of which card lies where. A deck's places are not independent draws, which the last factor allows for."""
    return chi_square(Counter(chain(*map(enumerate, decks))), 36 * 36) * 35 / 36


@pytest.mark.parametrize("varying", ["the seed", "one seat's randomness"])
def test_every_card_is_as_likely_in_every_place_and_every_seat_to_deal(varying):
    rng = Random(7)
    if varying == "the seed":
        deals = [shuffled_deal(MODERN, rng.randbytes(32), [None] * 3) for _ in range(DEALS)]
    else:
        deals = [shuffled_deal(MODERN, bytes(32), ["00", f"{number:032x}", None]) for number in range(DEALS)]
    assert unevenness(map(deck_of, deals)) < CRITICAL[35 * 35]
    assert chi_square(Counter(deal.dealer for deal in deals), 3) < CRITICAL[2]


def test_that_measure_catches_the_classic_biased_shuffle():
    def swapping_with_any_place(rng):
        deck = each(DECKS[36])
        for place in range(36):
            other = rng.randrange(36)
            deck[place], deck[other] = deck[other], deck[place]
        return deck

    rng = Random(7)
    assert unevenness(swapping_with_any_place(rng) for _ in range(DEALS)) > CRITICAL[35 * 35]


def test_the_documented_vectors_hold():
    assert len(VECTORS) == 3
    assert all(Record.from_dict(vector).proved for vector in VECTORS)


def test_the_documented_program_gives_the_vectors():
    program = {}
    exec(re.search(r"```python\n(.*?)```", DOCS, re.DOTALL)[1], program)
    for vector in VECTORS:
        assert program["deal"](vector) == (vector["hands"], vector["stock"], vector["dealer"])


def test_no_seed_is_used_twice_in_a_room(db):
    game = start_game([person(), person()])
    make_moves(game, "0 resign")
    game.room.refresh_from_db()
    assert game.room.seed != game.seed


def test_the_browser_s_own_code_deals_as_the_server_does(visit):
    rng, records = Random(3), list(VECTORS)
    for length in range(1, 65):  # every way in which a message can end within a block of SHA-256
        rules, seed = Rules(deck=rng.choice([24, 36, 52])), rng.randbytes(32)
        entropy = [rng.randbytes(32).hex()[:length], *[None] * rng.randrange(1, rules.max_seats)]
        rng.shuffle(entropy)
        records.append(Record(shuffled_deal(rules, seed, entropy)).as_dict() | {"shuffle": proof(seed, entropy)})
    examine = """async (records) => {
        const { examine } = await import("/static/js/history/proof.js");
        return records.map((record) => examine(record).checks);
    }"""
    checks = visit("/rules/").evaluate(examine, records)
    assert checks == [{"seen": None, "seed": True, "sent": None, "cards": True}] * len(records)
