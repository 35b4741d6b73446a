"""The end of a game: its last step, the coins and the ratings stand or fall together."""

from datetime import UTC, datetime

from django.db import transaction

from accounts.coins import ledger
from games.history.standings import rate
from games.lobby import rooms
from games.lobby.models import Room
from games.rules.moves import RESIGN, Move
from games.rules.pot import shares
from games.table.loading import setup_of
from games.table.models import Game, Player
from games.table.state import TableState
from games.table.store import line_of, store


@transaction.atomic
def end(state: TableState) -> TableState | None:
    """The settled state. None means that another step took this number first, and nothing was changed."""
    setup, result = state.setup, state.position.result
    # Locks go in one order everywhere: the room, the step, wallets, ratings.
    list(Room.objects.filter(pk=setup.room_id or 0).select_for_update(no_key=True).values_list("pk"))
    if not store([line_of(state)]):
        return None
    players = list(Player.objects.filter(game=setup.game_id).select_related("game", "user"))
    game: Game = players[0].game
    game.ended_at = datetime.fromtimestamp(state.at, UTC)
    game.durak = result if isinstance(result, int) else None
    game.closed = state.closed
    game.rated = game.rated and not state.closed
    game.save(update_fields=["ended_at", "durak", "closed", "rated"])

    leavers = [] if state.closed else _leavers(state)
    taken = shares(state.position, game.stake)
    for player in players:
        player.coins, player.left = taken[player.seat] - game.stake, player.seat in leavers
    if game.stake:
        ledger.settle(game.pk, {player.user_id: taken[player.seat] for player in players if player.user_id})
    rate(game, players, leavers)
    if game.stake or leavers or game.rated:
        # An upsert, which costs a tenth of what bulk_update spends on building its query.
        outcome = ["coins", "left", "rating", "rating_change"]
        Player.objects.bulk_create(players, update_conflicts=True, update_fields=outcome, unique_fields=["pk"])
    rooms.game_ended(game)
    return state._replace(setup=setup_of(game, players))


def _leavers(state: TableState) -> list[int]:
    """Who left and did not return, the first to leave first."""
    last, away = state.step, [seat for seat in state.away if not state.excused >> seat & 1]
    return [*away, last.seat] if isinstance(last, Move) and last.kind is RESIGN else away
