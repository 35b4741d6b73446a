"""Leaving a live game, coming back to it, and closing it unfinished."""

import time

from games.rules.moves import RESIGN, Move
from games.table.commit import change
from games.table.models import Closure
from games.table.state import By, Happening, Setup, TableState, advance, has_cards_to_play


def leaving_resigns(setup: Setup) -> bool:
    """Otherwise a bot stands in. Someone alone against bots leaves nobody to play on for."""
    return setup.stake > 0 or len(setup.sitters) == 2 or setup.people == 1


def after_leaving(state: TableState, seat: int, by: By, now: float) -> TableState | None:
    """None if there is nothing to leave: they are out, or away already."""
    setup, position = state.setup, state.position
    # At a tricky table, someone out in mid-bout is still awaited, and a challenge may bring them back in.
    still_playing = position.is_in(seat) or (position.rules.tricky and position.bout.players >> seat & 1)
    if seat in state.away or not still_playing:
        return None
    if has_cards_to_play(position, seat) and leaving_resigns(setup):
        return advance(state, str(Move(seat, RESIGN)), by, now)
    if setup.stake:
        return None  # no bot plays for coins: the clock passes for them
    return advance(state, f"{Happening.LEAVE} {seat}", by, now)


def leave(game_id: int, user_id: int) -> None:
    def decide(state: TableState) -> TableState | None:
        seat = state.setup.seat_of(user_id)
        return None if seat is None else after_leaving(state, seat, By.PLAYER, time.time())

    change(game_id, decide)


def come_back(game_id: int, user_id: int) -> None:
    def decide(state: TableState) -> TableState | None:
        seat = state.setup.seat_of(user_id)
        if seat is None or not (seat in state.away or state.skipping >> seat & 1):
            return None
        return advance(state, f"{Happening.RETURN} {seat}", By.PLAYER, time.time())

    change(game_id, decide)


def after_closing(state: TableState, reason: Closure, now: float) -> TableState:
    return advance(state, f"{Happening.CLOSE} {reason.value}", By.TABLE, now)


def close(game_id: int, reason: Closure) -> bool:
    """End the game unrated and return its stakes. False if it had already ended."""
    return change(game_id, lambda state: after_closing(state, reason, time.time()))
