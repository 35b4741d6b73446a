"""Positions written as a player would, and random games under every setting."""

import random

from hypothesis import strategies

from games.rules.cards import DECKS, each
from games.rules.deal import Deal
from games.rules.judge import legal_moves, play
from games.rules.moves import Refusal, parse_move
from games.rules.record import Record
from games.rules.settings import CHOICES, MIN_SEATS, Rules


def position(hands, *, stock="", trump="S", attacker=0, bout=2, **rules):
    record = {"format": 1, "rules": rules, "hands": [hand.split() for hand in hands.split("|")], "trump": trump}
    return Record.from_dict(record | {"stock": stock.split(), "attacker": attacker, "bout": bout}).deal.position()


def after(table, *moves):
    for move in moves:
        table = play(table, parse_move(move))
        assert not isinstance(table, Refusal), f"{move}: {table}"
    return table


@strategies.composite
def deals(draw):
    rules = Rules(**{name: draw(strategies.sampled_from(values)) for name, values in CHOICES.items()})
    seats = draw(strategies.integers(MIN_SEATS, rules.max_seats))
    deck = each(DECKS[rules.deck])
    random.Random(draw(strategies.integers(0, 2**32))).shuffle(deck)
    return Deal.from_deck(rules, seats, deck, dealer=draw(strategies.integers(0, seats - 1)))


def every_legal_move(table):
    return [move for seat in range(len(table.hands)) for group in legal_moves(table, seat) for move in group]


def random_game(deal, seed):
    """Each position of a game in turn. A kind of move is drawn first, or cheats would crowd out passes."""
    rng, table = random.Random(seed), deal.position()
    yield table
    while table.result is None:
        moves = every_legal_move(table)
        kinds = sorted({move.kind for move in moves})
        [kind] = rng.choices(kinds, [{"challenge": 0.1, "take": 0.3}.get(kind, 1) for kind in kinds])
        table = play(table, rng.choice([move for move in moves if move.kind is kind]))
        yield table
