"""What a moderator can do. Each measure checks their authority, and stands or falls with its row in the log."""

import secrets
from datetime import timedelta
from functools import partial

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import passwords, registration, sanctions
from accounts.coins import ledger
from accounts.denial import Denied
from accounts.models import Sanction, User
from accounts.reasons import given_reason
from games.lobby import rooms, seating
from games.lobby.models import ChatLine
from games.moderation import authority, cases, log
from games.moderation.models import Action
from games.table import absence
from games.table.models import Closure, Game

Kind = Action.Kind
SANCTIONS = (Kind.WARN, Kind.MUTE, Kind.NO_STAKES, Kind.BAN)


@transaction.atomic
def sanction(moderator: User, player: User, kind: str, reason: str, *, length: timedelta | None = None) -> Action:
    """With no `length` it has no end."""
    cases.take_charge(moderator, player)
    if kind == Kind.WARN:
        length = None
    just_now = timezone.now() - timedelta(minutes=1)
    if sanctions.in_force(player).filter(kind=kind, reason=given_reason(reason), imposed_at__gt=just_now):
        raise Denied(_("That sanction has just been imposed."))
    until = timezone.now() + length if length else None
    imposed = sanctions.impose(player, kind, reason, until=until, by=moderator)
    if kind == Kind.BAN:
        transaction.on_commit(partial(_unseat, player))
    ends = f"{until:%Y-%m-%d %H:%M}" if until else None
    return log.record(moderator, kind, reason, player=player, subject_id=imposed.pk, until=ends)


def _unseat(player: User) -> None:
    """As if they had left. Should this fail, their sockets still close and the clock does the same."""
    if room := seating.room_of(player):
        seating.leave(room, player)


@transaction.atomic
def lift(moderator: User, imposed: Sanction, reason: str) -> Action:
    cases.take_charge(moderator, imposed.user)
    if not sanctions.lift(imposed):
        raise Denied(_("That sanction has already been lifted."))
    origin = Action.objects.filter(player=imposed.user, kind__in=SANCTIONS, subject_id=imposed.pk).first()
    return log.record(moderator, Kind.LIFT, reason, player=imposed.user, subject_id=imposed.pk, undoes=origin)


@transaction.atomic
def rename(moderator: User, player: User, name: str, reason: str, *, undoes: Action | None = None) -> Action:
    """With no name they get a neutral one. They are told in a warning, since they log in by name."""
    cases.take_charge(moderator, player)
    old = player.username
    registration.rename(player, name or _("Player %(number)d") % {"number": 100_000 + secrets.randbelow(900_000)})
    if player.username == old:
        raise Denied(_("That is already this player's name."))
    if undoes:
        sanctions.lift(Sanction(pk=undoes.subject_id))
    told = sanctions.impose(player, Kind.WARN, reason, by=moderator, new_name=player.username)
    transaction.on_commit(partial(rooms.redraw_for, player))
    return log.record(
        moderator, Kind.RENAME, reason, player=player, subject_id=told.pk, undoes=undoes, old=old, new=player.username
    )


@transaction.atomic
def hide(moderator: User, line: ChatLine, reason: str, *, undoes: Action | None = None) -> Action:
    """Undoing a hiding shows the line again."""
    hidden = undoes is None
    cases.take_charge(moderator, line.author)
    authority.require_away_from(moderator, line.room_id)
    if not ChatLine.objects.filter(pk=line.pk).exclude(hidden=hidden).update(hidden=hidden):
        raise Denied(_("That has already been done."))
    transaction.on_commit(partial(rooms.touch, line.room_id))
    kind = Kind.HIDE if hidden else Kind.SHOW
    return log.record(moderator, kind, reason, player=line.author, subject_id=line.pk, undoes=undoes)


@transaction.atomic
def close_table(moderator: User, game: Game, reason: str) -> Action:
    """The game ends unrated, and every stake goes back."""
    authority.require_authority_over(moderator, game)
    action = log.record(moderator, Kind.CLOSE_TABLE, reason, subject_id=game.pk)
    if not absence.close(game.pk, Closure.MODERATOR):
        raise Denied(_("That game has already ended."))
    return action


@transaction.atomic
def adjust_coins(
    moderator: User, player: User, amount: int, reason: str, *, key: str, undoes: Action | None = None
) -> Action:
    """The same `key` adjusts once."""
    cases.take_charge(moderator, player, authority.ADJUST_COINS)
    entry = ledger.adjust(player, amount, reason, moderator, key=key)
    if Action.objects.filter(player=player, kind=Kind.COINS, subject_id=entry.pk).exists():
        raise Denied(_("That has already been done."))
    return log.record(moderator, Kind.COINS, reason, player=player, subject_id=entry.pk, undoes=undoes, coins=amount)


def needs_reset_link(player: User) -> bool:
    """Whether they have no way of resetting their password themselves."""
    return not player.is_guest and not (settings.EMAIL_URL and EmailAddress.objects.filter(user=player).exists())


@transaction.atomic
def reset_link(request: HttpRequest, operator: User, player: User, reason: str) -> str:
    """The link is the key to the account, so the log says that it was made and never holds it."""
    authority.require_operator(operator)
    authority.require_authority(operator, player)
    link = passwords.reset_link(request, player)
    if not needs_reset_link(player):
        raise Denied(_("This player has an email address, and can reset their password themselves."))
    log.record(operator, Kind.RESET_LINK, reason, player=player)
    return link
