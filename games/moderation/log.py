"""The append-only log of what staff did."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from accounts.reasons import given_reason
from games.moderation.models import REASON_LENGTH, Action


def record(
    by: User | None,
    kind: str,
    reason: str,
    *,
    player: User | None = None,
    subject_id: int | None = None,
    undoes: Action | None = None,
    **details: Any,
) -> Action:
    """Call it in the transaction that does the thing, which a missing reason then rolls back."""
    reason = given_reason(reason, REASON_LENGTH)
    return Action.objects.create(
        by=by, kind=kind, reason=reason, player=player, subject_id=subject_id, undoes=undoes, details=details
    )


def newest_first() -> QuerySet[Action]:
    undone = Exists(Action.objects.filter(undoes=OuterRef("pk")))
    return Action.objects.select_related("by", "player").annotate(undone=undone).order_by("-pk")
