"""The growing wait before public tables, for someone who keeps leaving or stalling."""

from collections import Counter
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_noop

from accounts import sanctions
from accounts.models import User
from games.live.pulse import calm_since
from games.moderation.models import Lapse
from games.rules.moves import PASS, RESIGN, Move
from games.table.loading import every_state
from games.table.models import Game, Player, Step
from games.table.state import By

MISSED_TURNS_THAT_STALL = 2  # leads and defences in one game; a missed pass harms nobody
LAPSES_THAT_EARN_A_WAIT = 3
AMONG_LAST_GAMES = 20
LAPSES_LAST = timedelta(days=7)
FIRST_WAIT = timedelta(minutes=10)
GROWTH = 3
LONGEST_WAIT = timedelta(days=3)
WAITS_LAST = timedelta(days=30)
REASON = gettext_noop("Leaving or stalling several recent games.")
MAY_HOLD_A_LAPSE = Exists(Player.objects.filter(game=OuterRef("pk"), left=True)) | Exists(
    Step.objects.filter(game=OuterRef("pk"), by=By.CLOCK)
)


def wait_after(earlier_waits: int) -> timedelta:
    wait = FIRST_WAIT
    for _ in range(earlier_waits):
        wait = min(wait * GROWTH, LONGEST_WAIT)
    return wait


def note_lapses(game: Game, ended_at: datetime) -> None:
    """For a game that was played to its end. Only games among strangers count."""
    if game.private or game.clock is None:
        return
    for user in _culprits(game, ended_at):
        Lapse.objects.create(user=user, game_id=game.pk, at=ended_at)
        if _recent_lapses(user, ended_at) >= LAPSES_THAT_EARN_A_WAIT:
            waits = user.sanctions.filter(kind=sanctions.Kind.COOL_DOWN, lifted_at=None)
            wait = wait_after(waits.filter(imposed_at__gt=ended_at - WAITS_LAST).count())
            sanctions.impose(user, sanctions.Kind.COOL_DOWN, REASON, until=ended_at + wait)


def _culprits(game: Game, ended_at: datetime) -> list[User]:
    if game.started_at < calm_since():
        return []  # the server may have interrupted it
    states = every_state(game.pk)
    moves = [(state.step, state.by) for state in states if isinstance(state.step, Move)]
    missed = Counter(move.seat for move, by in moves if by is By.CLOCK and move.kind is not PASS)
    # With the stock gone the result is often plain, and giving up is good manners.
    conceded = {move.seat for move, by in moves if move.kind is RESIGN and by is By.PLAYER}
    excused = set() if states[-1].position.stock else conceded
    return [
        player.user
        for player in game.players.select_related("user")
        if player.user
        and ((player.left and player.seat not in excused) or missed[player.seat] >= MISSED_TURNS_THAT_STALL)
        and not player.user.sanctions.filter(kind=sanctions.Kind.BAN, imposed_at__range=(game.started_at, ended_at))
    ]


def _recent_lapses(user: User, now: datetime) -> int:
    """Games against bots or friends are left out, so that they cannot wash a record clean."""
    among_strangers = Player.objects.filter(user=user, game__private=False, game__clock__isnull=False)
    last_games = list(among_strangers.order_by("-game").values_list("game", flat=True)[:AMONG_LAST_GAMES])
    return user.lapses.filter(game_id__in=last_games, at__gt=now - LAPSES_LAST).count()
