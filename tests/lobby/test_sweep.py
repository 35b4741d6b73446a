from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import sanctions
from accounts.denial import Denied
from games.live import pulse
from games.live.models import Pulse
from games.lobby import seating
from games.lobby.models import Seat, Status
from games.lobby.sweep import clear_deserted, sweep_rooms
from tests.rig.rooms import seat_of, seated, snapshot_of, stored, waiting_room
from tests.rig.tables import person, start_game


@pytest.fixture(autouse=True)
def long_calm(db):
    pulse.stamp(Pulse.Name.OUTAGE, after(days=-1))


def after(**delay):
    return timezone.now() + timedelta(**delay)


def seen(user, moment):
    Seat.objects.filter(user=user).update(seen_at=moment)


def test_a_full_table_is_dealt_when_its_countdown_ends():
    room, *_ = waiting_room(2, size=2)
    sweep_rooms(room.starts_at - timedelta(seconds=1))
    assert stored(room).status == Status.WAITING
    sweep_rooms(room.starts_at)
    sweep_rooms(room.starts_at)
    assert (stored(room).status, room.games.count()) == (Status.PLAYING, 1)


def test_leaving_stops_the_countdown():
    room, _, guest = waiting_room(2, size=2)
    seating.stand_up(room, guest)
    sweep_rooms(room.starts_at)
    assert (stored(room).starts_at, room.games.count()) == (None, 0)


def test_a_host_who_is_off_sending_the_link_keeps_the_seat_and_is_waited_for():
    room, host, friend = waiting_room(2, size=2, private=True)
    later = after(minutes=9)
    seen(friend, later)
    sweep_rooms(later)
    clear_deserted(later)
    assert (seat_of(host).away, stored(room).starts_at, room.games.count()) == (True, None, 0)

    seen(host, later)
    sweep_rooms(later)
    sweep_rooms(stored(room).starts_at)
    assert stored(room).status == Status.PLAYING


def test_a_refused_deal_asks_everyone_again_instead_of_counting_down_for_ever():
    room, host, guest = waiting_room(2, size=2)
    sanctions.impose(guest, sanctions.Kind.COOL_DOWN, "Stalling")
    sweep_rooms(room.starts_at)
    assert (stored(room).starts_at, seat_of(host).agreed, room.games.count()) == (None, False, 0)


def test_a_dead_connection_does_not_hold_up_a_public_table():
    room, host, guest = waiting_room(2)
    later = after(minutes=3)
    seen(guest, later)
    clear_deserted(later)
    assert seated(room) == {guest.pk}
    assert snapshot_of(room).host.user_id == guest.pk
    seating.sit(room, host)  # and nothing keeps its owner out


def test_a_room_that_nobody_is_in_closes_after_ten_minutes():
    deserted, anna = waiting_room(1)
    seating.add_bot(deserted, anna)
    left, boris = waiting_room(1)
    seating.stand_up(left, boris)
    clear_deserted(after(minutes=9))
    assert {stored(deserted).status, stored(left).status} == {Status.WAITING}
    clear_deserted(after(minutes=11))
    assert {stored(deserted).status, stored(left).status} == {Status.CLOSED}
    assert not Seat.objects.exists()
    with pytest.raises(Denied, match="has closed"):
        seating.sit(left, boris)


def test_a_room_whose_only_player_was_deleted_closes():
    room, anna = waiting_room(1)
    anna.delete()
    clear_deserted(after(minutes=11))
    assert stored(room).status == Status.CLOSED


def test_time_when_the_site_was_down_costs_nobody_a_seat():
    room, anna = waiting_room(1)
    pulse.stamp(Pulse.Name.OUTAGE, after(minutes=55))
    clear_deserted(after(minutes=60))
    assert seated(room) == {anna.pk}


def test_a_live_game_is_left_to_its_own_clocks():
    game = start_game([person(), person()])
    sweep_rooms(after(hours=1))
    clear_deserted(after(hours=1))
    assert stored(game.room).version == game.room.version


def test_an_idle_sweep_is_one_query(django_assert_num_queries):
    waiting_room(2)
    with django_assert_num_queries(1):
        sweep_rooms(timezone.now())
