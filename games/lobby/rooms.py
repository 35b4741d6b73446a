"""The one way a room changes: under its row lock, raising its version and telling its sockets."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import User
from games.live.news import announce
from games.lobby.models import Room, Seat, Status
from games.lobby.snapshot import Score

COUNTDOWN = timedelta(seconds=5)

# The ORM cannot return what an update wrote.
_COUNT_GAME = """
    UPDATE lobby_room SET status = %s, games_played = games_played + %s, version = version + 1
    WHERE id = %s AND game_id = %s AND status = %s RETURNING version, games_played
"""
_COUNT_DURAK = """
    UPDATE lobby_seat SET agreed = user_id IS NULL, duraks = duraks + CASE WHEN number = %s THEN 1 ELSE 0 END
    WHERE room_id = %s RETURNING id, agreed, duraks
"""


@dataclass
class Party:
    """A locked room and whoever sits in it, the longest seated first."""

    room: Room
    seats: list[Seat]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.user_id]

    @property
    def users(self) -> list[User]:
        return [seat.user for seat in self.seats if seat.user]

    @property
    def ready(self) -> bool:
        return bool(self.people) and all(seat.agreed and not seat.away for seat in self.people)

    def find(self, user: User) -> Seat | None:
        return next((seat for seat in self.people if seat.user_id == user.pk), None)

    def seat_of(self, user: User) -> Seat:
        if seat := self.find(user):
            return seat
        raise Denied(_("You are not sitting at this table."))

    def require_host(self, user: User) -> None:
        if self.seat_of(user) is not self.people[0]:
            raise Denied(_("Only the host can do that."))

    def require_waiting(self) -> None:
        if self.room.status == Status.CLOSED:
            raise Denied(_("This table has closed."))
        if self.room.status == Status.PLAYING:
            raise Denied(_("The game has already begun."))

    def free(self, seat: Seat) -> None:
        self.seats.remove(seat)
        seat.delete()


@contextmanager
def changing(room_id: int) -> Iterator[Party]:
    """Whatever the block does to the room and its list of seats is saved and announced, or undone if it raises."""
    with transaction.atomic():
        room = Room.objects.select_for_update(no_key=True).get(pk=room_id)
        party = Party(room, list(room.seats.select_related("user").order_by("pk")))
        yield party
        _set_deadlines(party)
        room.version += 1
        room.save()
        announce("room", room=room.pk)


def _set_deadlines(party: Party) -> None:
    room, now = party.room, timezone.now()
    counting_down = room.status == Status.WAITING and len(party.seats) == room.size and party.ready
    room.starts_at = (room.starts_at or now + COUNTDOWN) if counting_down else None
    room.emptied_at = None if party.people else room.emptied_at or now


def touch(room_id: int) -> None:
    """Redraw a room after a change made elsewhere, such as a block or a new name."""
    Room.objects.filter(pk=room_id).update(version=F("version") + 1)
    announce("room", room=room_id)


def naming(user: User) -> set[int]:
    """The open rooms that show this person's name: on a seat, in the chat, or at the game on the table."""
    rooms = Room.objects.exclude(status=Status.CLOSED).values_list("pk", flat=True)
    seated, chatted = rooms.filter(seats__user=user), rooms.filter(lines__author=user)
    return set(seated.union(chatted, rooms.filter(game__players__user=user)))


def redraw_for(user: User, **_signal: object) -> None:
    """A block, its lifting or a new name takes effect at once, in every tab."""
    for room_id in sorted(naming(user)):
        touch(room_id)


def game_ended(room_id: int | None, game_id: int, durak: int | None, *, counted: bool) -> Score | None:
    """Lock the room, count the game, and ask everyone afresh about the next. The ending announces it."""
    with connection.cursor() as cursor:
        cursor.execute(_COUNT_GAME, [Status.WAITING.value, int(counted), room_id, game_id, Status.PLAYING.value])
        if (room := cursor.fetchone()) is None:
            return None
        cursor.execute(_COUNT_DURAK, [durak, room_id])
        return Score(room[0], room[1], cursor.fetchall())
