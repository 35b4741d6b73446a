"""Master's move with its reasons, and its opinion of a move that was played."""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from random import Random
from typing import Any, Self

from games.bots.endgame import WORK
from games.bots.guessing import possible_deals
from games.bots.master import Thought, think
from games.bots.reasons import Fact, Reason, differences
from games.bots.search import first_impressions
from games.bots.solver import Outcome, OutOfWork, Solver
from games.bots.tricks import open_cheats
from games.bots.yardsticks import plain_moves
from games.rules.judge import after
from games.rules.moves import CHALLENGE, PASS, TAKE, Kind, Move
from games.rules.view import SeatView

MATTERS = 0.06  # a smaller rise in the risk of ending as the durak is within the evaluation's own error
SLIGHT = 0.01  # moves whose risks are closer than this are called equal


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: Reason
    other: Move | None = None  # the move that the reason sets it against
    twin: Move | None = None  # a move that nothing parts from it, so the reason speaks of the one after
    wins: bool = False  # proved against every defence
    wait: bool = False  # the seat is not awaited and does better to make no move yet
    lead: bool = False  # the table is empty

    def as_dict(self) -> dict[str, Any]:
        """Fit for JSON."""
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        fact, *details = stored["reason"]
        fields: dict[str, Any] = stored | {"reason": Reason(Fact(fact), *details)}
        for name in ("move", "other", "twin"):
            if stored[name]:
                seat, kind, *cards = stored[name]
                fields[name] = Move(seat, Kind(kind), *cards)
        return cls(**fields)


@dataclass(frozen=True, slots=True)
class Mistake:
    cost: float  # how much likelier the move made it to end as the durak, from 0 to 1
    better: Advice


def advise(view: SeatView) -> Advice | None:
    """Always the same for a view, and never a cheat. None only when the seat has no move."""
    if not view.moves:
        return None
    if cheats := open_cheats(view):
        return Advice(Move(view.seat, CHALLENGE, cheats[0].card), Reason(Fact.CHEAT, cheats[0].card))
    moves = plain_moves(view)
    if not moves:
        return Advice(view.moves[0], Reason(Fact.NO_CHEAT), wait=True)
    if not view.public.awaited >> view.seat & 1:
        return _before_the_defender_answers(view, moves)
    if len(moves) == 1:
        fact = {TAKE: Fact.CANNOT_COVER, PASS: Fact.NOTHING_TO_ADD}.get(moves[0].kind, Fact.ONLY_MOVE)
        return Advice(moves[0], Reason(fact), lead=not view.public.bout.plays)
    thought = think(view, Random(0))
    _, second, *rest = (option.move for option in thought.options)
    advice = _advice(view, thought, second, _outcome(view, thought, second))
    if advice.reason.fact is Fact.NO_BETTER and not advice.wins:
        for other in rest:
            if (reason := next(differences(view, advice.move, other))).fact is not Fact.JUDGEMENT:
                return replace(advice, reason=reason, other=other, twin=second)
    return advice


def assess(view: SeatView, played: Move) -> Mistake | None:
    """None unless the move mattered. Cheats, and throw-ins made before the defender answered, are not judged."""
    if played.kind in (CHALLENGE, PASS, TAKE) and view.public.rules.tricky and (slip := _misjudged(view, played)):
        return slip
    moves = plain_moves(view)
    if len(moves) == 1 or played not in moves or not view.public.awaited >> view.seat & 1:
        return None
    thought = think(view, Random(0))
    best = thought.options[0]
    if played == best.move or thought.proved is Outcome.LOSS:
        return None
    outcome = _outcome(view, thought, played)
    if thought.proved is not None and outcome is not None:
        cost = (thought.proved - outcome) / Outcome.WIN
    else:
        cost = dict(thought.options)[played] - best.risk
    return Mistake(min(1, cost), _advice(view, thought, played, outcome)) if cost >= MATTERS else None


def _advice(view: SeatView, thought: Thought, other: Move, its_outcome: Outcome | None) -> Advice:
    move = thought.options[0].move
    # The solver knows nothing of cheats and penalties, so at a tricky table it proves nothing.
    proved = None if view.public.rules.tricky else thought.proved
    reason = next(differences(view, move, other))
    if proved is not None and its_outcome is not None and its_outcome < proved:
        reason = Reason(Fact.OTHER_DRAWS if its_outcome is Outcome.DRAW else Fact.OTHER_LOSES)
    elif reason.fact is Fact.JUDGEMENT and dict(thought.options)[other] < thought.options[0].risk + SLIGHT:
        reason = Reason(Fact.NO_BETTER)
    return Advice(move, reason, other, wins=proved is Outcome.WIN, lead=not view.public.bout.plays)


def _outcome(view: SeatView, thought: Thought, move: Move) -> Outcome | None:
    """What another move leads to in a solved ending that is not lost anyway."""
    if thought.proved:
        with suppress(OutOfWork):
            return Solver(view.seat, WORK // 2).outcome(
                after(next(possible_deals(view, Random(0))), move), hopeful=True
            )
    return None


def _before_the_defender_answers(view: SeatView, throw_ins: list[Move]) -> Advice:
    """The choice is judged as if the table were covered, where waiting would be a pass."""
    position, waiting = next(possible_deals(view, Random(0))), Move(view.seat, PASS)
    covered = position._replace(bout=position.bout._replace(uncovered=0))
    options = first_impressions(covered, [*throw_ins, waiting])
    advice = _advice(view, Thought(options), options[1].move, None)
    return Advice(options[1].move, advice.reason, wait=True) if advice.move == waiting else advice


def _misjudged(view: SeatView, played: Move) -> Mistake | None:
    """A cheat let through, or an honest card challenged. The evaluation cannot price these, so they just count."""
    cheats = [play.card for play in open_cheats(view)]
    wrong = played.card not in cheats if played.kind is CHALLENGE else bool(cheats)
    better = advise(view) if wrong else None
    return Mistake(MATTERS, better) if better else None
