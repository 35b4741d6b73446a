"""Reversing a logged action, by a new action that points at it."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import Sanction, User
from games.lobby.models import ChatLine
from games.moderation import authority, cases, measures
from games.moderation.models import Action

Kind = Action.Kind
REVERSIBLE = {*measures.SANCTIONS, Kind.RENAME, Kind.HIDE, Kind.COINS, Kind.CLOSE_CASE}


def offered_to(moderator: User) -> set[Kind]:
    return REVERSIBLE if moderator.has_perm(authority.ADJUST_COINS) else REVERSIBLE - {Kind.COINS}


@transaction.atomic
def undo(moderator: User, action: Action, reason: str) -> None:
    if action.kind not in REVERSIBLE or action.undoes_id:
        raise Denied(_("That cannot be undone."))
    list(Action.objects.select_for_update(no_key=True).filter(pk=action.pk).values_list("pk"))
    if Action.objects.filter(undoes=action).exists():
        raise Denied(_("That has already been undone."))
    player, subject_id = User.objects.filter(pk=action.player_id or 0).first(), action.subject_id or 0
    if action.kind == Kind.CLOSE_CASE and (case := cases.visible_to(moderator).filter(pk=subject_id).first()):
        cases.reopen(moderator, case, reason, undoes=action)
    elif action.kind == Kind.HIDE and (line := ChatLine.objects.filter(pk=subject_id).first()):
        measures.hide(moderator, line, reason, undoes=action)
    elif action.kind == Kind.RENAME and player:
        measures.rename(moderator, player, action.details["old"], reason, undoes=action)
    elif action.kind == Kind.COINS and player:
        coins = -action.details["coins"]
        measures.adjust_coins(moderator, player, coins, reason, key=f"undo-{action.pk}", undoes=action)
    elif action.kind in measures.SANCTIONS and player:
        measures.lift(moderator, Sanction.objects.get(pk=subject_id), reason)
    else:
        raise Denied(_("What that concerned is no longer there."))
