"""Games for the network to learn from, many at a time so that it judges their moves in one batch."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from games.bots.evaluation import Network, final_risk
from games.bots.features import Choice, Features, features
from games.bots.habits import Habits, by_habit, next_to_act
from games.rules.cards import DECKS, each
from games.rules.deal import Deal
from games.rules.judge import after, legal_moves
from games.rules.settings import Rules

TABLES = 256
STRAY = 0.02  # the share of moves made at random, so that the network meets what it would avoid
WOBBLE = 0.016  # each risk is blurred by up to this share of itself, so that close moves all get tried
HINDSIGHT = 0.7  # the lambda of Q(lambda)


class Example(NamedTuple):
    row: Features
    risk: float


class _Decision(NamedTuple):
    row: Features
    least_risk: float
    strayed: bool


class _Table:
    """One game, on random settings. In some, the network meets players of assorted habits and care."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        rules = Rules(
            deck=rng.choices((36, 24, 52), (18, 1, 1))[0],
            transfer=rng.random() < 0.25,
            throw_in="neighbours" if rng.random() < 0.2 else "everyone",
            bout_limit=None if rng.random() < 0.1 else 6,
        )
        seats = min(rules.max_seats, rng.choices((2, 3, 4, 5, 6), (78, 8, 6, 2, 6))[0])
        deck = each(DECKS[rules.deck])
        rng.shuffle(deck)
        self.position = Deal.from_deck(rules, seats, deck, dealer=0).position()
        learners = range(seats) if rng.random() < 0.55 else range(0, seats, 2)
        self.decisions: dict[int, list[_Decision]] = {seat: [] for seat in learners}
        self.habits = _assorted_habits(rng.randrange(32))
        self.carelessness = rng.choices((0, 0.1, 1), (14, 4, 2))[0]

    def next_choice(self) -> Choice | None:
        """Play on until the network has more than one move, or the game is over."""
        while (position := self.position).result is None:
            seat = next_to_act(position)
            if seat not in self.decisions and self.rng.random() >= self.carelessness:
                self.position = after(position, by_habit(position, seat, self.habits))
                continue
            moves, _ = legal_moves(position, seat)
            if seat in self.decisions and len(moves) > 1:
                return Choice(position, moves)
            self.position = after(position, self.rng.choice(moves))
        return None

    def decide(self, choice: Choice, rows: Features, risks: list[float]) -> None:
        random = self.rng.random
        strayed = random() < STRAY
        blurred = [random() if strayed else risk * (1 + WOBBLE * random()) for risk in risks]
        index = blurred.index(min(blurred))
        move = choice.moves[index]
        self.decisions[move.seat].append(_Decision(rows[index].copy(), min(risks), strayed))
        self.position = after(self.position, move)

    def examples(self) -> Iterator[Example]:
        for seat, decisions in self.decisions.items():
            risk = final_risk(self.position, seat)
            for row, least_risk, strayed in reversed(decisions):
                yield Example(row, risk)
                risk = least_risk if strayed else HINDSIGHT * risk + (1 - HINDSIGHT) * least_risk


def finished_games(network: Network, rng: Random) -> Iterator[list[Example]]:
    """Endless games, each as its examples. The network may be changed between them."""
    tables = [_Table(rng) for _ in range(TABLES)]
    while True:
        choices = []
        for index in range(TABLES):
            while (choice := tables[index].next_choice()) is None:
                yield list(tables[index].examples())
                tables[index] = _Table(rng)
            choices.append(choice)
        rows = features(choices)
        risks, start = network.activations(rows)[-1][:, 0].tolist(), 0
        for table, choice in zip(tables, choices, strict=True):
            end = start + len(choice.moves)
            table.decide(choice, rows[start:end], risks[start:end])
            start = end


def _assorted_habits(seed: int) -> Habits:
    between = Random(seed).uniform
    return Habits(
        throw_in=(between(5, 9), between(8, 13)),
        give_away=(between(3, 11), between(6, 11)),
        spend=(between(12, 24), between(17, 24)),
        pair=between(-1, 2.5),
        last_pair=between(-1, 5),
        matching=between(-1, 3),
        transfer=between(0, 9),
        guards_trumps=seed % 2 == 0,
    )
