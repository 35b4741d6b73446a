import random

import pytest

from games.bots import endgame, search
from games.bots.habits import by_habit, next_to_act
from games.rules.judge import after, legal_moves
from games.rules.settings import CHOICES, Rules
from games.rules.shuffle import shuffled_deal


@pytest.fixture
def hasty_master(monkeypatch):
    """The same search on a small allowance, for tests that ask it thousands of times."""
    monkeypatch.setattr(endgame, "WORK", 150)
    monkeypatch.setattr(endgame, "TRAP_WORK", 30)
    monkeypatch.setattr(search, "DEALS", 1)
    monkeypatch.setattr(search, "MOST_STEPS", 2)


@pytest.fixture(scope="session")
def openings():
    """Deals under all sorts of settings, half of them for two."""
    rng, found = random.Random(1), []
    for _ in range(40):
        rules = Rules(**{name: rng.choice(values) for name, values in CHOICES.items()})
        seats = rng.choice([2, rng.randint(3, rules.max_seats)])
        found.append(shuffled_deal(rules, rng.randbytes(32), [None] * seats).position())
    return found


@pytest.fixture(scope="session")
def positions(openings):
    """Thousands of live positions, from sensible play mixed with random moves, early throw-ins and cheats."""
    rng, found = random.Random(2), []
    for table in openings:
        while table.result is None:
            found.append(table)
            seat = next_to_act(table)
            honest, cheats = legal_moves(table, seat)
            if rng.random() < 0.15:
                anyone = [move for other in range(len(table.hands)) for move in legal_moves(table, other)[0]]
                move = rng.choice(anyone + cheats[:2])
            else:
                plain = [move for move in honest if move.kind != "challenge"]
                move = plain[0] if len(plain) == 1 else by_habit(table, seat)
            table = after(table, move)
    return found
