"""What a profile and the leaderboard read. Each query follows an index and stops after a page."""

from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q

from accounts.models import User, is_banned
from games.history.models import Standing
from games.history.records import WITH_PLAYERS, visible_games
from games.table.loading import sitters_of
from games.table.models import Game, Player
from games.table.staging import names_of

GAMES_A_PAGE = 20
GAMES_SEARCHED = 200  # for one page, or a stranger's visit could read through years of private games
CHARTED_GAMES = 100


class Outing(NamedTuple):
    """One finished game from one player's side."""

    game: Game
    player: Player
    opponents: list[str]


def recent_games(user: User, viewer: User | AnonymousUser, before: int | None) -> tuple[list[Outing], int | None]:
    """A page of games, the newest first, and the `before` of the next page if there is one."""
    plays = user.plays.filter(game__lt=before) if before else user.plays.all()
    ids = list(plays.order_by("-game_id").values_list("game_id", flat=True)[:GAMES_SEARCHED])
    visible = visible_games(viewer).filter(pk__in=ids).defer("deal").order_by("-pk").prefetch_related(WITH_PLAYERS)
    outings = [_outing(game, user) for game in visible[: GAMES_A_PAGE + 1]]
    if len(outings) > GAMES_A_PAGE:
        return outings[:-1], outings[-2].game.pk
    return outings, ids[-1] if len(ids) == GAMES_SEARCHED else None


def _outing(game: Game, user: User) -> Outing:
    players = list(game.players.all())
    own = next(player for player in players if player.user_id == user.pk)
    names = names_of(sitters_of(players))
    return Outing(game, own, [name for seat, name in enumerate(names) if seat != own.seat])


def rating_history(standing: Standing) -> list[int]:
    """The rating before the latest rated games, and after each of them."""
    rated = Player.objects.filter(user=standing.pk, rating__isnull=False).order_by("-game_id")
    latest = list(rated.values_list("rating", "rating_change")[: min(standing.rated_games, CHARTED_GAMES)])
    ratings = [(round(rating or 0), round(change or 0)) for rating, change in reversed(latest)]
    return [ratings[0][0] - ratings[0][1], *(rating for rating, _ in ratings)] if ratings else []


def leaders(among: Q, count: int) -> list[Standing]:
    return list(Standing.objects.filter(among, ~is_banned()).select_related("user").order_by("-rating")[:count])
