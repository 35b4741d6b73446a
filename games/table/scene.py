"""What the table's templates are given. Nothing here can hold a card that its viewer may not see."""

from typing import Literal, NamedTuple

from games.rules.cards import Cards
from games.rules.moves import CHALLENGE, RESIGN, Move
from games.rules.position import Bout, Seats
from games.rules.view import PublicView


class Chair(NamedTuple):
    name: str
    is_bot: bool = False
    profile_url: str = ""


class Clock(NamedTuple):
    seat: int
    left: float  # seconds
    allowed: int


class Payoff(NamedTuple):
    """What a finished game changed for one seat."""

    coins: int = 0  # won, or lost if negative
    rating: int | None = None
    rating_change: int = 0
    provisional: bool = False


class Scene(NamedTuple):
    """One moment of a game, the same for everyone who looks at it."""

    version: int
    public: PublicView
    chairs: tuple[Chair, ...]
    move: Move | None = None  # the one that led here
    timed_out: bool = False  # the clock made that move
    clocks: tuple[Clock, ...] = ()
    away: Seats = 0
    stand_ins: Seats = 0
    closed: str = ""  # why the game was closed unfinished, in the viewer's language
    payoffs: tuple[Payoff, ...] = ()
    replay_url: str = ""
    open_hands: tuple[Cards, ...] = ()  # every hand, for the replay of a finished game

    @property
    def over(self) -> bool:
        return self.public.result is not None or bool(self.closed)

    @property
    def finished_bout(self) -> Bout | None:
        """The bout that the last move ended, if it ended one."""
        if self.move is None or self.move.kind in (CHALLENGE, RESIGN) or self.public.bout.plays:
            return None
        return self.public.past.last_bout

    def open_hand(self, seat: int) -> Cards:
        """The seat's hand if it lies face up, else no cards."""
        if self.open_hands:
            return self.open_hands[seat]
        return self.public.known[seat] if self.public.past.penalties[seat] else 0


class Frame(NamedTuple):
    """What stays the same around one viewer's game."""

    game: str
    playing: bool = True  # False shows a seat without its controls, as in a replay
    pot: int = 0
    clock: int = 0  # seconds for a lead or a defence; 0 is no clock
    auto_pass: Literal["", "prompt", "disguised"] = ""  # disguised is for games among people, if the player opts in
    move_url: str = ""  # where to post moves that do not travel over a socket
    hint_url: str = ""
    leave_url: str = ""
    return_url: str = ""  # where to post that the player is back
    leaving_resigns: bool = True
