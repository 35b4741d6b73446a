"""Deleting accounts. Their games and ledger entries stay, with nobody's name on them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import User
from accounts.sessions import SessionStore
from games.lobby import rooms, seating
from games.lobby.models import Seat
from games.table.models import Player

GUESTS_IDLE_FOR = timedelta(days=30)
BATCH = 200  # keeps each transaction short, since on SQLite it holds up every move


def obstacle(user: User) -> str:
    """Why this account cannot be deleted now, if it cannot."""
    if user.is_staff:
        return _("A staff account can be deleted once the site's operator has taken its rights away.")
    if Player.objects.filter(user=user, game__ended_at=None).exists():
        return _("You are in a game. You can delete your account when it has ended.")
    return ""


def delete_account(user: User) -> None:
    if sentence := obstacle(user):
        raise Denied(sentence)
    if room := seating.room_of(user):
        seating.stand_up(room, user)
    named_in = rooms.naming(user)
    if not _delete_unless_at_a_table(User.objects.filter(pk=user.pk)) and User.objects.filter(pk=user.pk).exists():
        raise Denied(_("You are in a game. You can delete your account when it has ended."))
    for room_id in named_in:
        rooms.touch(room_id)


def remove_idle_guests() -> int:
    SessionStore.clear_expired()
    idle = User.objects.filter(is_guest=True, last_seen__lt=timezone.now() - GUESTS_IDLE_FOR)
    removed = 0
    while batch := _delete_unless_at_a_table(idle):
        removed += batch
    return removed


@transaction.atomic
def _delete_unless_at_a_table(users: QuerySet[User]) -> int:
    free = users.filter(
        ~Exists(Seat.objects.filter(user=OuterRef("pk"))),
        ~Exists(Player.objects.filter(user=OuterRef("pk"), game__ended_at=None)),
    )
    locked = list(free.select_for_update().order_by("pk").values_list("pk", flat=True)[:BATCH])
    # Asked again under the lock, which a seat taken in the meantime would have held.
    return free.filter(pk__in=locked).delete()[1].get(User._meta.label, 0)
