"""The one way a room changes: under its row lock, raising its version and telling its sockets."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Case, F, Q, When
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import User
from games.live.news import announce
from games.lobby.models import Room, Seat, Status
from games.table.models import Game

COUNTDOWN = timedelta(seconds=5)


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


def game_ended(game: Game) -> None:
    """Called inside the ending's transaction: count the game, and ask everyone afresh about the next."""
    ended = Room.objects.filter(pk=game.room_id or 0, game=game, status=Status.PLAYING).update(
        status=Status.WAITING, games_played=F("games_played") + int(not game.closed), version=F("version") + 1
    )
    if ended:
        Seat.objects.filter(room=game.room_id).update(
            agreed=Q(user=None), duraks=F("duraks") + Case(When(number=game.durak, then=1), default=0)
        )
        announce("room", room=game.room_id)
