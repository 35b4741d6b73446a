"""Waiting rooms, and what the database says about them."""

from datetime import timedelta

from games.lobby import seating
from games.lobby.models import Room, Seat
from games.lobby.snapshot import take
from tests.rig.tables import person


def waiting_room(people, *, size=None, **terms):
    """A room with this many new players in it, and then those players, the host first."""
    host, *guests = players = [person() for _ in range(people)]
    room = seating.open_room(host, size=size or people + 1, **terms)
    for guest in guests:
        seating.sit(room, guest)
    return stored(room), *players


def attended_room(people, **terms):
    """The same for a running site, whose sweep would soon find that these players have no page open."""
    room, *players = waiting_room(people, **terms)
    room.seats.update(seen_at=room.opened_at + timedelta(minutes=2))
    return room, *players


def stored(room):
    return Room.objects.get(pk=room.pk)


def snapshot_of(room):
    return take(stored(room))


def seated(room):
    return snapshot_of(room).seated


def seat_of(user):
    return Seat.objects.get(user=user)
