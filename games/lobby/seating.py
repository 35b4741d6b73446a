"""Opening a room, and taking and giving up its seats."""

from django.db import IntegrityError, transaction
from django.db.models import F, Subquery
from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import User
from games.bots import Level
from games.lobby.admission import admit
from games.lobby.models import Room, Seat, Status
from games.lobby.rooms import Party, changing
from games.rules.settings import MIN_SEATS, MODERN, Rules
from games.table import absence
from games.table.models import Player


def open_room(
    host: User,
    *,
    rules: Rules = MODERN,
    size: int = MIN_SEATS,
    stake: int = 0,
    clock: int = 30,
    private: bool = False,
    mentor: bool = False,
) -> Room:
    """The host sits down, and has agreed to the stake by naming it."""
    if problem := seating_problem(rules, size):
        raise Denied(problem)
    if stake and mentor:
        raise Denied(_("The Mentor helps only at free tables."))
    with transaction.atomic():
        room = Room.objects.create(
            rules=rules.as_dict(), size=size, stake=stake, clock=clock, private=private, mentor=mentor
        )
        _move_to(room, host, agreed=True)
    room.refresh_from_db()
    return room


def seating_problem(rules: Rules, size: int) -> str | None:
    if MIN_SEATS <= size <= rules.max_seats:
        return None
    return _("This deck deals to tables of %(fewest)d to %(most)d.") % {"fewest": MIN_SEATS, "most": rules.max_seats}


def sit(room: Room, user: User) -> None:
    """Also brings a player back to a live game that they left. Sitting down twice changes nothing."""
    if game_id := _move_to(room, user, agreed=not room.stake):
        absence.come_back(game_id, user.pk)


def _move_to(room: Room, user: User, *, agreed: bool) -> int | None:
    """Returns the live game, if the seat is in one. A seat elsewhere is given up only if this one is had."""
    try:
        with transaction.atomic():
            _give_up_other_seat(room, user)
            with changing(room.pk) as party:
                if not party.find(user):
                    _seat(party, user, agreed=agreed)
                return party.room.game_id if party.room.status == Status.PLAYING else None
    except IntegrityError:  # the same person sat down elsewhere at the same moment
        raise Denied(_("You are already sitting at another table.")) from None


def _give_up_other_seat(room: Room, user: User) -> None:
    other_id = Seat.objects.filter(user=user).exclude(room=room).values_list("room", flat=True).first()
    if other_id is None:
        return
    # In id order, or two people swapping tables could deadlock.
    list(Room.objects.select_for_update(no_key=True).filter(pk__in=[room.pk, other_id]).order_by("pk"))
    with changing(other_id) as party:
        if seat := party.find(user):
            if party.room.status == Status.PLAYING:
                raise Denied(_("You are in a game at another table. Finish it or leave it first."))
            party.free(seat)


def _seat(party: Party, user: User, *, agreed: bool) -> None:
    room = party.room
    plays = Player.objects.filter(user=user, game__room=room)
    left = plays.filter(game=room.game_id).first() if room.status == Status.PLAYING else None
    if left:
        number = left.seat
    else:
        number = _make_place(party)
        if user.pk in room.removed:
            raise Denied(_("The host has removed you from this table."))
        admit(room, [user], company=party.users)
    duraks = plays.filter(game__durak=F("seat")).count() if room.games_played else 0
    party.seats.append(room.seats.create(number=number, user=user, agreed=agreed, duraks=duraks))


def _make_place(party: Party) -> int:
    """The number of a free seat. The finished game is cleared away: it was not the newcomer's."""
    party.require_waiting()
    free = set(range(party.room.size)) - {seat.number for seat in party.seats}
    if not free:
        raise Denied(_("This table is full."))
    party.room.game = None
    return min(free)


def add_bot(room: Room, host: User, level: Level = Level.REGULAR) -> None:
    with changing(room.pk) as party:
        party.require_host(host)
        seat_bot(party, level)


def seat_bot(party: Party, level: Level) -> None:
    if party.room.stake:
        raise Denied(_("Bots play only at free tables."))
    party.seats.append(party.room.seats.create(number=_make_place(party), bot=level))


def remove(room: Room, host: User, seat_id: int) -> None:
    """Names the seat by id, so that a late click cannot hit whoever sat there next."""
    with changing(room.pk) as party:
        party.require_host(host)
        party.require_waiting()
        seat = next((seat for seat in party.seats if seat.pk == seat_id and seat.user_id != host.pk), None)
        if seat is None:
            raise Denied(_("That player has already gone."))
        if seat.user_id and not seat.away:  # someone removed for being away is welcome back
            party.room.removed.append(seat.user_id)
        party.free(seat)


def stand_up(room: Room, user: User) -> None:
    """Leave between games. A click that lands just after the deal is refused, not taken for a resignation."""
    with changing(room.pk) as party:
        if seat := party.find(user):
            party.require_waiting()
            party.free(seat)


def leave(room: Room, user: User) -> None:
    """Leave whatever is going on. In a live game that is a resignation, or a bot stands in."""
    game_left = None
    while True:
        with changing(room.pk) as party:
            seat = party.find(user)
            if seat is None:
                return
            live_game = party.room.game_id if party.room.status == Status.PLAYING else None
            if live_game is None or live_game == game_left:
                party.free(seat)
                return
        absence.leave(live_game, user.pk)  # outside the lock, as it commits a step of its own
        game_left = live_game


def room_of(user: User) -> Room | None:
    return Room.objects.filter(seats__user=user).first()


def room_left_by(user: User) -> Room | None:
    """The room of a live game that this person walked out of, unless they sit somewhere now."""
    latest = Player.objects.filter(user=user, user__seat=None).order_by("-game").values("game")[:1]
    return Room.objects.filter(game=Subquery(latest), status=Status.PLAYING).first()
