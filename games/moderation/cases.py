"""The queue, and claiming and closing its cases."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import User
from games.moderation import authority, log
from games.moderation.models import CLAIM_LASTS, Action, Case


def visible_to(moderator: User) -> QuerySet[Case]:
    """Reports about staff are for the operator, as a moderator would learn who had complained."""
    cases = Case.objects.select_related("player", "claimed_by")
    return cases if moderator.is_superuser else cases.exclude(player__is_staff=True)


def queue(moderator: User) -> QuerySet[Case]:
    return visible_to(moderator).filter(closed_at=None).order_by("-urgency", "pk")


def claim(moderator: User, case: Case) -> None:
    """Also renews one's own claim. Of two who claim at once, one is refused."""
    authority.require_right(moderator)
    # A case about an operator has nobody above it, so an operator may read and close it.
    if case.player and not (moderator.is_superuser and case.player.is_superuser):
        authority.require_authority(moderator, case.player)
    free = Case.objects.filter(_free_for(moderator), pk=case.pk, closed_at=None)
    if free.update(claimed_by=moderator, claimed_at=timezone.now()):
        return
    case.refresh_from_db()
    if case.closed_at:
        raise Denied(_("This case has been closed."))
    raise Denied(_("%(name)s is working on this case.") % {"name": case.claimed_by})


def claim_next(moderator: User) -> Case | None:
    for case in queue(moderator).filter(_free_for(moderator))[:20]:
        with suppress(Denied):
            claim(moderator, case)
            return case
    return None


def release(moderator: User, case: Case) -> None:
    Case.objects.filter(pk=case.pk, claimed_by=moderator).update(claimed_by=None, claimed_at=None)


def take_charge(moderator: User, player: User, right: str = authority.DECIDE) -> None:
    """Begins every measure against a player: one at a time, and never across another moderator's claim."""
    authority.require_authority(moderator, player, right)
    list(User.objects.select_for_update(no_key=True).filter(pk=player.pk).values_list("pk"))
    if case := player.cases.filter(closed_at=None).first():
        claim(moderator, case)


@transaction.atomic
def close(moderator: User, case: Case, reason: str, *, reports_seen: int) -> bool:
    """False if reports have come in that the moderator has not seen, which leaves the case open."""
    claim(moderator, case)
    if case.reports.count() > reports_seen:
        return False
    case.closed_at = timezone.now()
    case.save(update_fields=["closed_at"])
    log.record(moderator, Action.Kind.CLOSE_CASE, reason, player=case.player, subject_id=case.pk)
    return True


def reopen(moderator: User, case: Case, reason: str, *, undoes: Action) -> None:
    try:
        with transaction.atomic():
            Case.objects.filter(pk=case.pk).update(closed_at=None, claimed_by=None, claimed_at=None)
            claim(moderator, case)
    except IntegrityError:
        raise Denied(_("This player has a newer open case. Carry on in that one.")) from None
    log.record(moderator, Action.Kind.REOPEN_CASE, reason, player=case.player, subject_id=case.pk, undoes=undoes)


def _free_for(moderator: User) -> Q:
    return Q(claimed_by=None) | Q(claimed_by=moderator) | Q(claimed_at__lte=timezone.now() - CLAIM_LASTS)
