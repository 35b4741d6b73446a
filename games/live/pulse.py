"""Whether the site itself was up, so that nobody is blamed for its absence."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.live.models import Pulse

LONGEST_GAP = timedelta(seconds=5)
WEB_STAMPS_EVERY = timedelta(seconds=1)
LONGEST_STALL = timedelta(seconds=3)  # between two stamps of one web process

_swept_over: object = None  # the connection of this process's last sweep


class Uptime(NamedTuple):
    calm_since: datetime  # the end of the last outage
    served_until: datetime  # a later deadline may lie in an outage that has yet to be noticed


def stamp(name: Pulse.Name, now: datetime) -> None:
    if not Pulse.objects.filter(name=name).update(at=now):
        Pulse.objects.get_or_create(name=name, defaults={"at": now})


def notice_reconnection(now: datetime) -> None:
    """A worker keeps its connection, so a new one tells of an outage even if it was too brief to leave a gap."""
    global _swept_over
    with connection.cursor():  # replaces a broken connection
        if not settings.EMBEDDED and _swept_over not in (None, connection.connection):
            stamp(Pulse.Name.OUTAGE, now)
        _swept_over = connection.connection


def stamp_web(now: datetime, previous: datetime | None) -> None:
    """Record that a web process is serving, and first an outage if it has just started or was held up."""
    if previous is None or now - previous > LONGEST_STALL:
        stamp(Pulse.Name.OUTAGE, now)
    stamp(Pulse.Name.WEB, now)


def stamp_sweep(now: datetime) -> Uptime:
    """Record a sweep, and an outage if the sweep or every web process has been away."""
    last = dict(Pulse.objects.values_list("name", "at"))
    outage = last.get(Pulse.Name.OUTAGE)
    watched = (Pulse.Name.SWEEP, Pulse.Name.WEB)
    if outage is None or any(name not in last or now - last[name] > LONGEST_GAP for name in watched):
        stamp(Pulse.Name.OUTAGE, outage := now)
    stamp(Pulse.Name.SWEEP, now)
    return Uptime(outage, last.get(Pulse.Name.WEB, outage) + WEB_STAMPS_EVERY)


def calm_since() -> datetime:
    """The end of the last outage: absence counts only from here."""
    return Pulse.objects.filter(name=Pulse.Name.OUTAGE).values_list("at", flat=True).first() or timezone.now()
