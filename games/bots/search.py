"""Master's search while cards are hidden: close moves are played out over the same guessed deals."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from games.bots.evaluation import final_risk, trained_network
from games.bots.features import Choice
from games.bots.habits import next_to_act
from games.rules.judge import after, legal_moves
from games.rules.moves import Move
from games.rules.position import Position

CLOSE = 0.06  # a move is searched when it looks within this of the best; less as the game becomes one-sided
MOST_MOVES = 3
DEALS = 16
TRUST = 6  # a first impression counts as much as this many deals
LONG_STOCK = 8  # the search is kept for the late game, where few deals fit and each says much
BOUTS = 2  # how far each deal is played out...
MOST_STEPS = 30  # ...unless that takes more choices than this


class Option(NamedTuple):
    move: Move
    risk: float  # the chance of ending as the durak


def first_impressions(position: Position, moves: list[Move]) -> list[Option]:
    """The moves, best first, by the evaluation alone."""
    [risks] = trained_network().risks([Choice(position, moves)])
    return sorted(map(Option, moves, risks), key=lambda option: option.risk)


def searched(options: list[Option], deals: Iterator[Position], stock: int) -> list[Option]:
    """The same options, with the close ones judged again by how they play out."""
    least = options[0].risk
    close = [option for option in options[:MOST_MOVES] if option.risk <= least + CLOSE * 4 * least * (1 - least)]
    if len(close) == 1 or stock > LONG_STOCK:
        return options
    guesses = list(islice(deals, DEALS))
    starts = [after(deal, option.move) for option in close for deal in guesses]
    outcomes = iter(_play_out(starts, options[0].move.seat, guesses[0].past.bout_number + BOUTS))
    blended = [(TRUST * option.risk + sum(islice(outcomes, DEALS))) / (TRUST + DEALS) for option in close]
    # These deals may be kinder or harsher than most, so only the differences are kept.
    luck = min(blended) - least
    again = [Option(option.move, risk - luck) for option, risk in zip(close, blended, strict=True)]
    return sorted(again + options[len(close) :], key=lambda option: option.risk)


def _play_out(positions: list[Position], seat: int, until_bout: int) -> list[float]:
    """The seat's risk at its first choice in that bout. Until then each player does what looks best from their seat."""
    risks = [0.0] * len(positions)
    running = dict(enumerate(positions))
    steps = 0
    while running:
        steps += 1
        choices = {}
        for index, position in running.items():
            choice = next_choice(position)
            if choice.position.result is None and choice.position.is_in(seat):
                choices[index] = choice
            else:
                risks[index] = final_risk(choice.position, seat)
        running = {}
        for (index, choice), judged in zip(choices.items(), trained_network().risks([*choices.values()]), strict=True):
            risk, move = min(zip(judged, choice.moves, strict=True))
            if move.seat == seat and (choice.position.past.bout_number >= until_bout or steps > MOST_STEPS):
                risks[index] = risk
            else:
                running[index] = after(choice.position, move)
    return risks


def next_choice(position: Position) -> Choice:
    """Play forced moves until someone has to choose. It has no moves once the game is over."""
    while position.result is None:
        moves, _ = legal_moves(position, next_to_act(position))
        if len(moves) > 1:
            return Choice(position, moves)
        position = after(position, moves[0])
    return Choice(position, [])
