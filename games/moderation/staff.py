"""Making and unmaking moderators. No page leads here, so nobody can raise their own rights."""

from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import User
from games.moderation import authority, log
from games.moderation.models import Action, Case

GROUP = "Moderators"
BY_COMMAND = "manage.py moderator"


@transaction.atomic
def appoint(user: User, *, coins: bool = False, reason: str = BY_COMMAND) -> None:
    """Afterwards they have exactly these rights, whatever they had before."""
    if user.is_guest:
        raise Denied(_("A guest cannot be a moderator. Ask them to sign up first."))
    group, _created = Group.objects.get_or_create(name=GROUP)
    group.permissions.set(_permissions(authority.VIEW, authority.DECIDE))
    user.groups.add(group)
    user.user_permissions.set(_permissions(authority.ADJUST_COINS) if coins else [])
    user.is_staff = True
    user.save(update_fields=["is_staff"])
    log.record(None, Action.Kind.APPOINT_WITH_COINS if coins else Action.Kind.APPOINT, reason, player=user)


@transaction.atomic
def dismiss(user: User, *, reason: str = BY_COMMAND) -> None:
    if not (groups := user.groups.filter(name=GROUP)):
        raise Denied(_("%(name)s is not a moderator.") % {"name": user.username})
    user.groups.remove(*groups)
    user.user_permissions.clear()
    user.is_staff = user.is_superuser
    user.save(update_fields=["is_staff"])
    Case.objects.filter(claimed_by=user, closed_at=None).update(claimed_by=None, claimed_at=None)
    log.record(None, Action.Kind.DISMISS, reason, player=user)


def _permissions(*rights: str) -> QuerySet[Permission]:
    codenames = [right.removeprefix("moderation.") for right in rights]
    return Permission.objects.filter(content_type__app_label="moderation", codename__in=codenames)
