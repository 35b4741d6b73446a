"""Who may act, and on whom. Every measure asks here, whichever page it came from."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import User
from games.lobby.models import Seat
from games.table.models import Game

VIEW = "moderation.view_report"
DECIDE = "moderation.decide_report"
ADJUST_COINS = "moderation.adjust_coins"


def require_right(moderator: User, right: str = DECIDE) -> None:
    if not moderator.has_perm(right):
        raise PermissionDenied


def require_operator(user: User) -> None:
    if not (user.is_active and user.is_superuser):
        raise PermissionDenied


def outranks(moderator: User, player: User | None) -> bool:
    """Only the operator deals with moderators, and nobody with an operator or with themselves."""
    if player is None or not (player.is_staff or player.is_superuser):
        return player != moderator
    return moderator.is_superuser and not player.is_superuser


def obstacle(moderator: User, player: User) -> str:
    """Why this moderator may not act on this player, if they may not."""
    if player == moderator:
        return _("You cannot act on your own account.")
    if not outranks(moderator, player):
        return _("You cannot act on staff.")
    if _tables_of(moderator) & _tables_of(player):
        return _("You are at this player's table. Leave this to another moderator.")
    return ""


def require_authority(moderator: User, player: User, right: str = DECIDE) -> None:
    require_right(moderator, right)
    if sentence := obstacle(moderator, player):
        raise Denied(sentence)


def require_away_from(moderator: User, room_id: int | None) -> None:
    if room_id in _tables_of(moderator):
        raise Denied(_("You are at this table. Leave this to another moderator."))


def require_authority_over(moderator: User, game: Game) -> None:
    require_right(moderator)
    require_away_from(moderator, game.room_id)
    if not all(outranks(moderator, player) for player in User.objects.filter(plays__game=game)):
        raise Denied(_("You cannot act on staff."))


def _tables_of(user: User) -> set[int]:
    """Someone who has stood up still has a share in a game that goes on."""
    playing = Game.objects.filter(ended_at=None, players__user=user).values_list("room", flat=True)
    return set(Seat.objects.filter(user=user).values_list("room", flat=True).union(playing))
