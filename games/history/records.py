"""A finished game as a record, and who may look at one."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.models import User
from games.rules.record import proof
from games.table.models import Game, Player

WITH_PLAYERS = Prefetch("players", Player.objects.select_related("user"))


def visible_games(viewer: User | AnonymousUser) -> QuerySet[Game]:
    """No live game is among them, whoever asks."""
    ended = Game.objects.filter(ended_at__isnull=False)
    if not viewer.is_authenticated:
        return ended.filter(private=False)
    if viewer.has_perm("moderation.view_report"):
        return ended
    return ended.filter(Q(private=False) | Exists(Player.objects.filter(game=OuterRef("pk"), user=viewer)))


def record_of(game: Game) -> dict[str, Any]:
    """What `manage.py replay` reads. For many games, prefetch WITH_PLAYERS and "steps"."""
    if game.ended_at is None:
        raise ValueError(f"{game} is live, so its deal is secret")
    steps = sorted(game.steps.all(), key=lambda step: step.number)
    moves = [step for step in steps if step.text[0].isdecimal()]
    return {
        **game.deal,
        "moves": [move.text for move in moves],
        **({"closed": game.closed} if game.closed else {}),
        "game": game.pk,
        "players": [_player(player) for player in game.players.all()],
        "stake": game.stake,
        "rated": game.rated,
        "started": game.started_at.isoformat(timespec="seconds"),
        "ended": game.ended_at.isoformat(timespec="seconds"),
        "times": [round(move.at - steps[0].at, 1) for move in moves],
        "shuffle": proof(bytes.fromhex(game.seed), game.entropy),
    }


def _player(player: Player) -> dict[str, Any]:
    fields = {
        "name": player.user.get_username() if player.user else None,
        "bot": player.bot or None,
        "coins": player.coins or None,
        "left": player.left or None,
        "rating": None if player.rating is None else round(player.rating),
    }
    return {key: value for key, value in fields.items() if value is not None}
