"""Whether the site itself was up, so that nobody is blamed for its absence."""

from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.live.models import Pulse, WebProcess

LONGEST_GAP = timedelta(seconds=5)  # between two sweeps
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


def stamp_web(process: UUID, now: datetime) -> None:
    """Record that a web process is serving, and first an outage if it has just started or was held up."""
    if not WebProcess.objects.filter(pk=process, stamped_at__gte=now - LONGEST_STALL).update(stamped_at=now):
        stamp(Pulse.Name.OUTAGE, now)
        WebProcess.objects.update_or_create(pk=process, defaults={"stamped_at": now})


def stamp_sweep(now: datetime) -> Uptime:
    """Record a sweep, and an outage if the sweep has been away or any web process has fallen silent."""
    # Read before the pulses: a process that resumes stamps the outage first, and its own row second.
    stamps = list(WebProcess.objects.values_list("stamped_at", flat=True))
    last = dict(Pulse.objects.values_list("name", "at"))
    outage, swept = last.get(Pulse.Name.OUTAGE), last.get(Pulse.Name.SWEEP)
    serving = [at for at in stamps if now - at <= LONGEST_STALL]
    some_silent = len(serving) < len(stamps)
    if outage is None or swept is None or now - swept > LONGEST_GAP or some_silent or not serving:
        stamp(Pulse.Name.OUTAGE, outage := now)
    if some_silent and serving:  # it may be gone for good, and its players can move to another
        WebProcess.objects.filter(stamped_at__lt=now - LONGEST_STALL).delete()
    stamp(Pulse.Name.SWEEP, now)
    return Uptime(outage, min(serving or stamps or [now]) + WEB_STAMPS_EVERY)


def calm_since() -> datetime:
    """The end of the last outage: absence counts only from here."""
    return Pulse.objects.filter(name=Pulse.Name.OUTAGE).values_list("at", flat=True).first() or timezone.now()
