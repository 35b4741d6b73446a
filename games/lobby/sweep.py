"""What time does to a waiting room: people go away and come back, countdowns end, deserted rooms close."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from accounts.denial import Denied
from games.live.pulse import calm_since
from games.live.sweeps import sparing_the_rest
from games.lobby.models import Room, Seat, Status
from games.lobby.rooms import Party, changing
from games.lobby.starting import deal

AWAY_AFTER = timedelta(seconds=10)
GONE_AFTER = timedelta(minutes=10)
GONE_FROM_STRANGERS_AFTER = timedelta(minutes=2)  # at a public table where somebody is kept waiting
ROOMS_A_SWEEP = 25  # the clocks of live games share this worker


def sweep_rooms(now: datetime) -> None:
    """Runs every second, and is one query when there is nothing to do."""
    cutoff = now - AWAY_AFTER
    due = Q(room__starts_at__lte=now) | Q(away=False, seen_at__lt=cutoff) | Q(away=True, seen_at__gte=cutoff)
    seats = Seat.objects.filter(due, room__status=Status.WAITING, user__isnull=False)
    for room_id in seats.values_list("room", flat=True).distinct()[:ROOMS_A_SWEEP]:
        with sparing_the_rest("room", room_id), changing(room_id) as party:
            _mark_absence(party, cutoff)
            if party.room.starts_at and party.room.starts_at <= now and party.ready:
                _end_countdown(party)


def _mark_absence(party: Party, cutoff: datetime) -> None:
    for seat in party.people:
        if seat.away != (seat.seen_at < cutoff):
            seat.away = not seat.away
            seat.save(update_fields=["away"])


def _end_countdown(party: Party) -> None:
    try:
        with transaction.atomic():
            deal(party)
    except Denied:
        # Ask everyone again: whoever cannot play is then told why, privately and in their own language.
        party.room.seats.exclude(user=None).update(agreed=False)
        for seat in party.people:
            seat.agreed = False


def clear_deserted(now: datetime) -> None:
    """Frees the seats of people long gone, and closes rooms that nobody has been in for ten minutes."""
    calm = calm_since()
    if now - calm < GONE_FROM_STRANGERS_AFTER:
        return
    waiting = Room.objects.filter(status=Status.WAITING)
    kept_waiting = waiting.filter(private=False, seats__away=False, seats__user__isnull=False)
    gone = Q(seen_at__lt=now - GONE_AFTER) | Q(seen_at__lt=now - GONE_FROM_STRANGERS_AFTER, room__in=kept_waiting)
    left = Seat.objects.filter(gone, room__status=Status.WAITING, user__isnull=False).values_list("room", flat=True)
    peopled = Exists(Seat.objects.filter(room=OuterRef("pk"), user__isnull=False))
    empty = waiting.exclude(peopled).exclude(emptied_at__gte=now - GONE_AFTER).values_list("pk", flat=True)
    for room_id in {*left, *empty}:
        with sparing_the_rest("room", room_id), changing(room_id) as party:
            if party.room.status == Status.WAITING:
                _clear(party, now, calm)


def _clear(party: Party, now: datetime, calm: datetime) -> None:
    def long_ago(moment: datetime, patience: timedelta) -> bool:
        return now - max(moment, calm) > patience  # time when the site was down does not count

    room = party.room
    strangers_wait = not room.private and any(not long_ago(seat.seen_at, AWAY_AFTER) for seat in party.people)
    for seat in party.people:
        if long_ago(seat.seen_at, GONE_FROM_STRANGERS_AFTER if strangers_wait else GONE_AFTER):
            party.free(seat)
    if not party.people and (room.emptied_at is None or long_ago(room.emptied_at, GONE_AFTER)):
        room.status, room.game = Status.CLOSED, None
        room.seats.all().delete()
        party.seats.clear()
