"""From a waiting room to a deal: agreement, the host's start, the countdown's end and each seat's randomness."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import User
from games.bots import Level
from games.lobby.admission import admit
from games.lobby.models import Room, Seat, Status
from games.lobby.rooms import Party, changing
from games.lobby.seating import seat_bot
from games.rules.settings import MIN_SEATS
from games.rules.shuffle import commitment
from games.table import dealing
from games.table.models import Game


def agree(room: Room, user: User) -> None:
    """Say yes to the next deal and its stake. The last yes to a rematch deals it at once."""
    with changing(room.pk) as party:
        seat = party.seat_of(user)
        if party.room.status == Status.PLAYING:  # a double click
            return
        _mark_ready(seat)
        if party.room.game_id and party.ready and len(party.seats) >= MIN_SEATS:
            deal(party, asked_by=user)
        else:
            admit(party.room, [user], company=party.users)
            if len(party.seats) < MIN_SEATS:  # nobody is left to play again, so it is a waiting room once more
                party.room.game = None


def start(room: Room, host: User, *, fill_with: Level | None = None) -> Game:
    """Deal now to whoever is seated, or with bots of this level in the empty seats."""
    with changing(room.pk) as party:
        party.require_host(host)
        party.require_waiting()
        while fill_with and len(party.seats) < party.room.size:
            seat_bot(party, fill_with)
        if len(party.seats) < MIN_SEATS:
            raise Denied(_("A game needs at least two players."))
        _mark_ready(party.seat_of(host))
        if not party.ready:
            raise Denied(_("Not everyone is ready. Wait for them, or remove them."))
        return deal(party, asked_by=host)


def _mark_ready(seat: Seat) -> None:
    if not seat.agreed or seat.away:
        seat.agreed, seat.away, seat.seen_at = True, False, timezone.now()
        seat.save(update_fields=["agreed", "away", "seen_at"])


def deal(party: Party, *, asked_by: User | None = None) -> Game:
    admit(party.room, party.users, company=party.users, asked_by=asked_by, dealing=True)
    seats = sorted(party.seats, key=lambda seat: seat.number)
    for number, seat in enumerate(seats):  # a game has no empty seats
        if seat.number != number:
            seat.number = number
            seat.save(update_fields=["number"])
    game = dealing.deal(party.room, seats)
    party.room.status = Status.PLAYING
    return game


@transaction.atomic
def add_entropy(room: Room, user: User, *, seed_hash: str, entropy: str) -> bool:
    """Whether this randomness will go into the deal that `seed_hash` commits to. A seat's first offer stands."""
    seed = Room.objects.select_for_update(no_key=True).values_list("seed", flat=True).get(pk=room.pk)
    if commitment(bytes.fromhex(seed)) != seed_hash:
        return False
    return bool(Seat.objects.filter(room=room, user=user, entropy__in=["", entropy]).update(entropy=entropy))
