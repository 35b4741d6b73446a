"""Master's honest play: a first impression of each move, then a search."""

from random import Random
from typing import NamedTuple

from games.bots.endgame import play_ending
from games.bots.guessing import is_open, possible_deals
from games.bots.search import Option, first_impressions, searched
from games.bots.solver import Outcome
from games.bots.yardsticks import plain_moves
from games.rules.view import SeatView


class Thought(NamedTuple):
    options: list[Option]  # best first
    proved: Outcome | None = None  # what the first one forces, when the ending was solved


def think(view: SeatView, rng: Random) -> Thought:
    """For a seat that is awaited."""
    deals = possible_deals(view, rng)
    position = next(deals)
    options = first_impressions(position, plain_moves(view))
    if not is_open(view):
        return Thought(searched(options, deals, view.public.stock))
    if len(options) == 1:
        return Thought(options)
    move, proved = play_ending(position, options)
    return Thought(sorted(options, key=lambda option: option.move != move), proved)
