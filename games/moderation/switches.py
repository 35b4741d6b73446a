"""The site-wide notice, and pausing sign-ups and deals."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.denial import Denied
from accounts.models import User
from games.moderation import authority, log
from games.moderation.models import Action, Switches

Kind = Action.Kind
DEALS_PAUSED = gettext_lazy("New games are paused for a while. Games in progress go on.")


def current() -> Switches:
    return Switches.objects.first() or Switches()


@transaction.atomic
def set_switches(operator: User, reason: str, *, notice: str, sign_ups_paused: bool, deals_paused: bool) -> None:
    authority.require_operator(operator)
    before, _created = Switches.objects.select_for_update().get_or_create(pk=1)
    notice = " ".join(notice.split())
    if notice != before.notice:
        log.record(operator, Kind.NOTICE, reason, old=before.notice, new=notice)
    if sign_ups_paused != before.sign_ups_paused:
        log.record(operator, Kind.PAUSE_SIGN_UPS if sign_ups_paused else Kind.RESUME_SIGN_UPS, reason)
    if deals_paused != before.deals_paused:
        log.record(operator, Kind.PAUSE_DEALS if deals_paused else Kind.RESUME_DEALS, reason)
    Switches.objects.update(notice=notice, sign_ups_paused=sign_ups_paused, deals_paused=deals_paused)


def require_deals() -> None:
    if Switches.objects.filter(deals_paused=True).exists():
        raise Denied(str(DEALS_PAUSED))


def require_sign_ups(**signal: Any) -> None:
    """New guests are held back too: the switch is for a flood of newcomers, who could otherwise come as guests."""
    if Switches.objects.filter(sign_ups_paused=True).exists():
        raise Denied(_("The site is not taking new players just now. Please try again later."))


def site_notice(request: HttpRequest) -> dict[str, object]:
    return {"site_notice": SimpleLazyObject(_notice)}


def _notice() -> str:
    switches = current()
    return switches.notice or (str(DEALS_PAUSED) if switches.deals_paused else "")
