"""Reading a game back from the database, which is the truth."""

from collections.abc import Iterable, Sequence

from django.db.models import OuterRef, Subquery

from games.rules.record import Record
from games.table.models import Game, Player, Step
from games.table.scene import Payoff
from games.table.state import By, Setup, Sitter, TableState, advance, dealt


def sitters_of(players: Iterable[Player]) -> tuple[Sitter, ...]:
    return tuple(Sitter(each.user_id, each.user.get_username() if each.user else "", each.bot) for each in players)


def payoff_of(coins: int, rating: float | None, change: float | None, provisional: bool) -> Payoff:
    return Payoff(coins) if rating is None else Payoff(coins, round(rating), round(change or 0), provisional)


def setup_of(game: Game, players: Sequence[Player]) -> Setup:
    deal, settled = Record.from_dict(game.deal).deal, players if game.ended_at else ()
    payoffs = tuple(payoff_of(each.coins, each.rating, each.rating_change, each.provisional) for each in settled)
    return Setup(game.pk, deal, sitters_of(players), game.room_id, game.clock, game.stake, game.mentor, payoffs)


def load_setup(game_id: int) -> Setup:
    players = list(Player.objects.filter(game=game_id).select_related("game", "user"))
    if not players:
        raise Game.DoesNotExist
    return setup_of(players[0].game, players)


def load(game_id: int) -> TableState:
    (_, _, dealt_at), *steps = _steps(game_id, start=0)
    return _followed(dealt(load_setup(game_id), dealt_at), steps)


def caught_up(state: TableState) -> TableState:
    return _followed(state, _steps(state.setup.game_id, start=state.version + 1))


def every_state(game_id: int) -> list[TableState]:
    """The table at each version, from the deal on."""
    (_, _, dealt_at), *steps = _steps(game_id, start=0)
    states = [dealt(load_setup(game_id), dealt_at)]
    for text, by, at in steps:
        states.append(advance(states[-1], text, By(by), at))
    return states


def latest_step(column: str, game: str = "pk") -> Subquery:
    """For annotating a query: a column of the last step of the game that the field `game` names."""
    return Subquery(Step.objects.filter(game=OuterRef(game)).order_by("-number").values(column)[:1])


def _steps(game_id: int, start: int) -> list[tuple[str, str, float]]:
    return list(Step.objects.filter(game=game_id, number__gte=start).order_by("number").values_list("text", "by", "at"))


def _followed(state: TableState, steps: Iterable[tuple[str, str, float]]) -> TableState:
    for text, by, at in steps:
        state = advance(state, text, By(by), at)
    if state.over and not state.setup.payoffs:
        return state._replace(setup=load_setup(state.setup.game_id))
    return state
