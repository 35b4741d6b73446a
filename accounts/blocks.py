"""A block hides the other's chat and keeps the two from being seated together."""

from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import Block, User

MOST_BLOCKS = 200
changed = Signal()  # sent with the `user` whose list it is


def block(user: User, other: User) -> None:
    if user.pk == other.pk:
        raise Denied(_("You cannot block yourself."))
    if user.blocks.count() >= MOST_BLOCKS:
        raise Denied(_("Your block list is full. Unblock someone in your preferences first."))
    Block.objects.get_or_create(blocker=user, blocked=other)
    changed.send(Block, user=user)


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()
    changed.send(Block, user=user)


def blocked_by(user_id: int) -> set[int]:
    """Those whose chat this person does not want to see."""
    return set(Block.objects.filter(blocker_id=user_id).values_list("blocked_id", flat=True))
