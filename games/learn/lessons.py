"""A lesson is a small position and one line of play through it. Nothing is stored: a version is a point on it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.rules.judge import play
from games.rules.moves import Move, Refusal, parse_move
from games.rules.position import Position
from games.rules.record import Record
from games.rules.settings import MODERN, Rules
from games.table.refusals import SENTENCES

LEARNER = 0  # their seat
SEAT_NAMES = (_("You"), _("Fox"), _("Bear"))


class Moment(NamedTuple):
    position: Position
    move: Move | None  # the one that led here


@dataclass(frozen=True)
class Turn:
    """One move for the learner to find, and what the others then play."""

    guidance: StrOrPromise
    move: str  # without its seat: "cover 9H 8H"
    replies: tuple[str, ...] = ()
    wrong: dict[str, StrOrPromise] = field(default_factory=dict)  # what to say to a move, or to a whole kind of move


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: StrOrPromise
    goal: StrOrPromise
    picture: str  # for the list of lessons, as the `cards` tag takes it
    hands: str
    trump: str
    turns: tuple[Turn, ...]
    moral: StrOrPromise
    stock: str = ""
    rules: Rules = MODERN
    opening: tuple[str, ...] = ()  # played before the learner's first turn

    @cached_property
    def line(self) -> list[Moment]:
        """The table at each version."""
        moves = [*self.opening, *(move for turn in self.turns for move in (f"{LEARNER} {turn.move}", *turn.replies))]
        deal = {
            "format": 1,
            "rules": self.rules.as_dict(),
            "hands": [hand.split() for hand in self.hands.split("|")],
            "stock": self.stock.split(),
            "trump": self.trump,
            "attacker": int(moves[0][0]),
            "bout": 2,
        }
        line = [Moment(Record.from_dict(deal).deal.position(), None)]
        for text in moves:
            move = parse_move(text)
            if isinstance(move, Refusal) or isinstance(position := play(line[-1].position, move), Refusal):
                raise ValueError(f"lesson {self.slug} has an illegal move, {text}")
            line.append(Moment(position, move))
        return line

    @cached_property
    def stops(self) -> list[int]:
        """The version at which each turn begins, and then that of the goal."""
        stops = [len(self.opening)]
        for turn in self.turns:
            stops.append(stops[-1] + 1 + len(turn.replies))
        return stops

    def turn_at(self, version: int) -> int | None:
        """The turn that a move made on seeing this version belongs to: the table may still be showing the replies."""
        return next((number for number, stop in enumerate(self.stops[:-1]) if stop >= version), None)

    def objection(self, number: int, move: Move) -> StrOrPromise | None:
        """Why this is not the move for that turn, or None if it is."""
        turn = self.turns[number]
        if move.action == turn.move:
            return None
        if move.action in turn.wrong:
            return turn.wrong[move.action]
        outcome = play(self.line[self.stops[number]].position, move)
        if isinstance(outcome, Refusal):
            return _(SENTENCES[outcome])
        return turn.wrong.get(move.kind, _("The rules allow that, but it is not the way to this lesson’s goal."))
