"""Looking over games that have ended. The work is found in the database, so a lost task only delays it."""

import logging
from datetime import datetime, timedelta

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q

from games.moderation import cool_downs, signs
from games.moderation.models import Case, Examined, Lapse
from games.table.models import Game

logger = logging.getLogger(__name__)

GAMES_A_RUN = 500
OVERLAP = timedelta(minutes=5)  # endings do not commit in the order of their times
OLDEST = cool_downs.LAPSES_LAST
CLOSED_CASES_KEPT = timedelta(days=180)


def examine_ended_games(now: datetime) -> int:
    """Returns how many."""
    since = max(_reached(now) - OVERLAP, now - OLDEST)
    matters = Q(stake__gt=0) | Q(private=False, clock__isnull=False)
    examined = Exists(Examined.objects.filter(pk=OuterRef("pk")))
    due = Game.objects.filter(matters, ~examined, ended_at__gt=since, closed="").order_by("ended_at")
    games = list(due.annotate(may_hold_a_lapse=cool_downs.MAY_HOLD_A_LAPSE).defer("deal")[:GAMES_A_RUN])
    plain = []
    for game in games:
        if game.stake or game.may_hold_a_lapse:
            _examine(game, game.ended_at or now, may_hold_a_lapse=game.may_hold_a_lapse)
        else:
            plain.append(Examined(game_id=game.pk, ended_at=game.ended_at or now))
    # Last, or a crash would leave the others behind the mark.
    Examined.objects.bulk_create(plain, ignore_conflicts=True)
    return len(games)


@transaction.atomic
def _examine(game: Game, ended_at: datetime, *, may_hold_a_lapse: bool) -> None:
    _mark, first_time = Examined.objects.get_or_create(game_id=game.pk, defaults={"ended_at": ended_at})
    if not first_time:
        return
    try:
        with transaction.atomic():
            if may_hold_a_lapse:
                cool_downs.note_lapses(game, ended_at)
            signs.look_for_signs(game, ended_at)
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Game %s could not be examined; the others go on", game.pk)


def forget_old(now: datetime) -> None:
    Examined.objects.filter(ended_at__lt=_reached(now) - 2 * OVERLAP).delete()
    Lapse.objects.filter(at__lt=now - cool_downs.LAPSES_LAST).delete()
    Case.objects.filter(closed_at__lt=now - CLOSED_CASES_KEPT).delete()


def _reached(now: datetime) -> datetime:
    latest: datetime | None = Examined.objects.aggregate(latest=Max("ended_at"))["latest"]
    return min(latest, now) if latest else now - OLDEST
