"""Cheating and catching cheats, at tricky tables."""

from random import Random
from typing import NamedTuple

from games.rules.cards import NAMES, rank_of, suit_of
from games.rules.judge import is_cheat, rewound
from games.rules.moves import ATTACK, CHALLENGE, COVER, PASS, TAKE, Move
from games.rules.view import SeatView


class Guile(NamedTuple):
    cheats: float  # the chance of cheating, when there is something to gain
    notices: float  # the chance of seeing a cheat, each time that the bot is awaited
    subtle: bool  # whether it only tries cards that look right at a glance


def open_cheats(view: SeatView) -> list[Move]:
    """The cards on the table that were played against the rules, and that this seat may challenge."""
    bout, trump = view.public.bout, view.public.trump
    return [
        play
        for index, play in enumerate(bout.plays)
        if Move(view.seat, CHALLENGE, play.card) in view.moves and is_cheat(rewound(bout, index), trump, play)
    ]


def challenge(view: SeatView, guile: Guile, rng: Random) -> Move | None:
    """Never a wrong one. Each right one stops a player cheating for the bout, so bouts still end."""
    noticed = [play for play in open_cheats(view) if rng.random() < guile.notices]
    return Move(view.seat, CHALLENGE, noticed[0].card) if noticed else None


def cheat(view: SeatView, honest_move: Move, guile: Guile, rng: Random) -> Move | None:
    """A false cover in place of a take, or a false throw-in in place of a pass, with a low plain card."""
    kind = {TAKE: COVER, PASS: ATTACK}.get(honest_move.kind)
    cheats = [
        move
        for move in view.cheats
        if move.kind is kind
        and suit_of(move.card) != view.public.trump
        and (not guile.subtle or _looks_right(view, move))
    ]
    return min(cheats, key=lambda move: move.card) if cheats and rng.random() < guile.cheats else None


def _looks_right(view: SeatView, move: Move) -> bool:
    if move.kind is COVER:
        return _is_red(move.card) == _is_red(move.target) and move.card > move.target
    return any(abs(rank_of(move.card) - rank_of(play.card)) == 1 for play in view.public.bout.plays)


def _is_red(card: int) -> bool:
    return NAMES[card][-1] in "DH"
