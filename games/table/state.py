"""A game at the table: the rules' position, plus the clock and who is away. It is a fold over the steps."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from games.rules import rights
from games.rules.deal import Deal
from games.rules.judge import play
from games.rules.moves import ATTACK, CHALLENGE, PASS, RESIGN, Move, Refusal, parse_move
from games.rules.position import Position, Seats, each_seat
from games.table.scene import Chair, Payoff

READING_SECONDS = 2  # clocks wait this long while a deal, a finished bout or a verdict is shown
RECONNECTING_SECONDS = 5  # and a restarted one waits this long for the players to find their way back


class By(StrEnum):
    """Who made a step."""

    PLAYER = auto()
    BOT = auto()  # also one that stands in
    CLOCK = auto()  # for a player who ran out of time
    TABLE = auto()  # also for a player whose time an outage may have taken, so it is never held against them


class Happening(StrEnum):
    """The steps that are not moves, written "deal", "restart", "wait", "leave 2", "return 2", "close abandoned"."""

    DEAL = auto()
    RESTART = auto()  # the clock starts afresh after an outage
    WAIT = auto()  # and likewise when it runs out with nobody connected
    LEAVE = auto()
    RETURN = auto()
    CLOSE = auto()


class Sitter(NamedTuple):
    user_id: int | None
    name: str  # empty for a bot, and for a guest who has been cleaned up
    bot: str  # its level, or empty for a person


@dataclass(frozen=True)
class Setup:
    """What no step changes."""

    game_id: int
    deal: Deal
    sitters: tuple[Sitter, ...]
    room_id: int | None = None
    clock: int | None = None
    stake: int = 0
    mentor: bool = False
    payoffs: tuple[Payoff, ...] = ()  # known once the game has ended

    @cached_property
    def bots(self) -> Seats:
        return sum(1 << seat for seat, sitter in enumerate(self.sitters) if sitter.bot)

    @property
    def people(self) -> int:
        return len(self.sitters) - self.bots.bit_count()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(sitter.name for sitter in self.sitters)

    @cached_property
    def chairs(self) -> dict[str, tuple[Chair, ...]]:
        """By language, filled in by whoever first draws them. They go when the game does."""
        return {}

    def seat_of(self, user_id: int | None) -> int | None:
        users = [sitter.user_id for sitter in self.sitters]
        return users.index(user_id) if user_id is not None and user_id in users else None


class TableState(NamedTuple):
    setup: Setup
    position: Position
    version: int
    step: Move | str  # the one that led here
    by: By
    at: float
    clock_from: float
    awaited: Seats
    missed: tuple[int, ...]  # leads and defences missed in a row
    bout_since: int = 0  # a message that saw an earlier version is void
    passes_since: int = 0  # and so is a pass that saw one earlier than this
    skipping: Seats = 0  # missed a pass, so the server passes for them at once
    away: tuple[int, ...] = ()  # a bot stands in for these, the first to leave first
    excused: Seats = 0  # of those, whoever had played their last card, unless a challenge has given it back
    closed: str = ""
    restarts: int = 0  # in a row

    @property
    def over(self) -> bool:
        return self.position.result is not None or self.closed != ""


def has_cards_to_play(position: Position, seat: int) -> bool:
    """Unlike `is_in`, false for a defender who has covered with their last card and only waits for the bout to end."""
    return bool(position.hands[seat] or position.stock)


def dealt(setup: Setup, at: float) -> TableState:
    position = setup.deal.position()
    awaited, missed = rights.awaited(position), (0,) * len(setup.sitters)
    return TableState(setup, position, 0, Happening.DEAL, By.TABLE, at, at + READING_SECONDS, awaited, missed)


def advance(state: TableState, text: str, by: By, at: float) -> TableState:
    """Follow a step that has been stored, or that the server itself proposes."""
    word, _, detail = text.partition(" ")
    if not word.isdecimal():
        return _happened(state._replace(version=state.version + 1, step=text, by=by, at=at), word, detail)
    move = parse_move(text)
    outcome = move if isinstance(move, Refusal) else moved(state, move, by, at)
    if isinstance(outcome, Refusal):
        raise ValueError(f"step {state.version + 1} of game {state.setup.game_id} is illegal: {outcome.name}")
    return outcome


def moved(state: TableState, move: Move, by: By, at: float) -> TableState | Refusal:
    before = state.position
    position = Refusal.GAME_OVER if state.closed else play(before, move)
    if isinstance(position, Refusal):
        return position
    version, seat, kind = state.version + 1, move.seat, move.kind
    afresh = kind is CHALLENGE or position.past.bout_number != before.past.bout_number
    keeps_passes = kind is PASS or (kind is ATTACK and not position.rules.tricky)

    missed, skipping, away = state.missed, state.skipping, state.away
    if by is By.PLAYER:
        skipping &= ~(1 << seat)
        # An unattended page may pass by itself, so a pass does not show that its player is back.
        if (missed[seat] or seat in away) and kind not in (PASS, RESIGN):
            missed, away = _with(missed, seat, 0), _without(away, seat)
    elif by is By.CLOCK and kind is PASS:
        skipping |= 1 << seat
    elif by is By.CLOCK:
        missed = _with(missed, seat, missed[seat] + 1)

    return TableState(
        state.setup,
        position,
        version,
        move,
        by,
        at,
        at + READING_SECONDS if afresh else at,
        rights.awaited(position),
        missed,
        version if afresh else state.bout_since,
        state.passes_since if keeps_passes else version,
        skipping,
        away,
        state.excused and _still_excused(state.excused, position),
    )


def _happened(state: TableState, word: str, detail: str) -> TableState:
    happening = Happening(word)
    if happening in (Happening.RESTART, Happening.WAIT):
        restarts = state.restarts + 1 if happening is Happening.RESTART else 0
        return state._replace(clock_from=state.at + RECONNECTING_SECONDS, restarts=restarts)
    if happening is Happening.CLOSE:
        return state._replace(closed=detail, awaited=0)
    seat = int(detail)
    return state._replace(
        away=(*state.away, seat) if happening is Happening.LEAVE else _without(state.away, seat),
        excused=_still_excused(state.excused | 1 << seat, state.position),
        missed=_with(state.missed, seat, 0),
        skipping=state.skipping & ~(1 << seat),
    )


def _still_excused(seats: Seats, position: Position) -> Seats:
    return sum(1 << seat for seat in each_seat(seats) if not has_cards_to_play(position, seat))


def _with(counts: tuple[int, ...], seat: int, count: int) -> tuple[int, ...]:
    return (*counts[:seat], count, *counts[seat + 1 :])


def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)
