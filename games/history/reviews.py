"""The Mentor's review of one player's moves, each judged only by what they could see then.

It runs as a chain of short tasks, so that one long game keeps nobody else waiting and a lost task costs little.
"""

import logging
from datetime import timedelta
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from celery import current_app
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from kombu.exceptions import OperationalError

from games.bots import Advice, assess
from games.history.models import Review
from games.history.replays import moments
from games.mentor import explain
from games.rules.moves import ATTACK, RESIGN, Move, parse_move
from games.rules.view import SeatView, seat_view
from games.table.models import Player
from games.table.state import By
from games.table.thinking import think
from games.table.wording import card_text

MOVES_A_TASK = 6
MISTAKES_SHOWN = 4
LOST_AFTER = timedelta(seconds=15)

logger = logging.getLogger(__name__)


class Decision(NamedTuple):
    moment: int  # of the replay, just before the move
    view: SeatView
    move: Move


class Remark(NamedTuple):
    """A mistake as its reader sees it."""

    moment: int
    bout: int
    played: str  # "lead", or the kind of move
    card: str
    percent: int  # how much likelier it made them to be the durak
    better: Move | None  # none if it was better to wait
    why: str


def decisions(player: Player) -> list[Decision]:
    """The moves that they made themselves, and not the clock or a stand-in."""
    return [
        Decision(before.version, seat_view(before.position, player.seat), move)
        for before, after in pairwise(moments(player.game_id))
        if isinstance(move := after.step, Move)
        and move.seat == player.seat
        and after.by is By.PLAYER
        and move.kind is not RESIGN
    ]


def begin(player: Player) -> Review:
    """Asking twice gives the same review."""
    review, created = Review.objects.get_or_create(player=player, defaults={"moves": len(decisions(player))})
    if created:
        _send(review)
    return review


def revive(review: Review) -> None:
    """Send the task again if it seems lost. The page that waits for the review calls this."""
    now = timezone.now()
    lost = not review.finished and review.queued_at < now - LOST_AFTER
    if lost and Review.objects.filter(pk=review.pk, queued_at=review.queued_at).update(queued_at=now):
        _send(review)


def judge_next(player_id: int, judged: int) -> None:
    """Does nothing if the review has moved on, so a late or repeated task is harmless."""
    unchanged = Review.objects.filter(pk=player_id, judged=judged)
    review = unchanged.select_related("player").first()
    if review is None:
        return
    for moment, view, move in decisions(review.player)[judged : judged + MOVES_A_TASK]:
        if mistake := think(assess, view, move):
            review.mistakes.append(
                {
                    "moment": moment,
                    "bout": view.public.past.bout_number,
                    "played": str(move),
                    "leads": not view.public.bout.plays,
                    "cost": mistake.cost,
                    "better": mistake.better.as_dict(),
                }
            )
    costliest = sorted(review.mistakes, key=itemgetter("cost"), reverse=True)[:MISTAKES_SHOWN]
    review.judged = min(judged + MOVES_A_TASK, review.moves)
    if unchanged.update(judged=review.judged, mistakes=costliest, queued_at=timezone.now()):
        _send(review)


def remarks(review: Review) -> list[Remark]:
    """In the order played, and in the active language."""
    found = []
    for mistake in sorted(review.mistakes, key=itemgetter("moment")):
        move, better = parse_move(mistake["played"]), Advice.from_dict(mistake["better"])
        assert isinstance(move, Move)
        found.append(
            Remark(
                moment=mistake["moment"],
                bout=mistake["bout"],
                played="lead" if mistake["leads"] and move.kind is ATTACK else move.kind.value,
                card=card_text(get_language(), move.card),
                percent=max(1, round(100 * mistake["cost"])),
                better=None if better.wait else better.move,
                why=explain(better),
            )
        )
    return found


def _send(review: Review) -> None:
    def send() -> None:
        try:
            # By name: the task calls this module.
            current_app.send_task("games.history.tasks.review_moves", arguments, queue="reviews", retry=False)
        except OperationalError as error:
            logger.warning("The %s will have to be revived: %s", review, error)

    arguments = review.pk, review.judged
    if not review.finished:
        transaction.on_commit(send)
