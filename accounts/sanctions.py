"""Imposing and lifting sanctions, and telling a player what, why and until when."""

from datetime import UTC, datetime

from django.db.models import F
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.denial import Denied
from accounts.models import Sanction, SanctionQuerySet, User
from accounts.reasons import given_reason

Kind = Sanction.Kind
WHAT = {
    Kind.WARN: gettext_lazy("A moderator has warned you."),
    Kind.MUTE: gettext_lazy("You may not write in chat."),
    Kind.NO_STAKES: gettext_lazy("You may not play for coins."),
    Kind.COOL_DOWN: gettext_lazy("You must wait before joining a public table."),
    Kind.BAN: gettext_lazy("Your account is banned."),
}


def impose(
    user: User, kind: str, reason: str, *, until: datetime | None = None, by: User | None = None, new_name: str = ""
) -> Sanction:
    return user.sanctions.create(kind=Kind(kind), reason=given_reason(reason), until=until, by=by, new_name=new_name)


def lift(sanction: Sanction) -> bool:
    """Whether it was this call that lifted it."""
    return bool(Sanction.objects.filter(pk=sanction.pk, lifted_at=None).update(lifted_at=timezone.now()))


def acknowledge(user: User, sanction_id: int) -> None:
    user.sanctions.filter(pk=sanction_id, acknowledged_at=None).update(acknowledged_at=timezone.now())


def in_force(user: User | int) -> SanctionQuerySet:
    """The longest-lasting first."""
    return Sanction.objects.in_force().filter(user=user).order_by(F("until").desc(nulls_first=True), "-pk")


def forbid(user: User | int, *kinds: str) -> None:
    """Refuse someone who is under one of these sanctions, or banned."""
    if sanction := in_force(user).filter(kind__in=[*kinds, Kind.BAN]).first():
        raise Denied(explain(sanction))


def explain(sanction: Sanction) -> str:
    # Reasons that the site gives itself are in the catalogue; a moderator's own words pass through unchanged.
    reason = _(sanction.reason)
    why = _("Reason: %(reason)s") % {"reason": reason if reason.endswith((".", "!", "?")) else f"{reason}."}
    return f"{WHAT[Kind(sanction.kind)]} {why} {_what_follows(sanction)}".rstrip()


def _what_follows(sanction: Sanction) -> str:
    if sanction.new_name:
        return _("Your name, which you log in with, is now “%(name)s”.") % {"name": sanction.new_name}
    if sanction.kind == Kind.WARN:
        return ""
    if sanction.until is None:
        return _("This has no end date.")
    return _("Until %(moment)s UTC (%(left)s left).") % {
        "moment": date_format(sanction.until.astimezone(UTC), "j E Y, H:i"),
        "left": timeuntil(sanction.until),
    }
