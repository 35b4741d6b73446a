import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.denial import Denied
from games.bots import Level
from games.lobby import seating, starting
from games.lobby.models import Room, Status
from games.rules.settings import Rules
from games.table import absence
from games.table.loading import load
from games.table.models import Closure
from tests.rig.rooms import seat_of, seated, snapshot_of, stored, waiting_room
from tests.rig.tables import person, play_out, start_game

pytestmark = pytest.mark.django_db


def test_a_host_who_joins_their_own_room_again_keeps_one_seat():
    room, host = waiting_room(1)
    seating.sit(room, host)
    assert [seat.user for seat in room.seats.all()] == [host]


def test_a_full_table_refuses_one_more():
    room, *players = waiting_room(2, size=2)
    with pytest.raises(Denied, match="full"):
        seating.sit(room, person())
    assert seated(room) == {player.pk for player in players}


@pytest.mark.parametrize(("deck", "size"), [(24, 5), (24, 6), (36, 1), (52, 7)])
def test_a_table_that_cannot_be_dealt_is_not_opened(deck, size):
    with pytest.raises(Denied, match="deals to tables of 2 to"):
        seating.open_room(person(), rules=Rules(deck=deck), size=size)
    assert not Room.objects.exists()


def test_sitting_down_elsewhere_gives_up_a_waiting_seat():
    first, anna = waiting_room(1)
    second, boris = waiting_room(1)
    seating.sit(second, anna)
    assert (seated(first), seated(second)) == (set(), {anna.pk, boris.pk})


def test_being_refused_elsewhere_does_not_cost_the_seat():
    first, anna = waiting_room(1)
    full, *_ = waiting_room(2, size=2)
    with pytest.raises(Denied):
        seating.sit(full, anna)
    assert seated(first) == {anna.pk}


@pytest.mark.parametrize("end", [play_out, lambda game: absence.close(game.pk, Closure.ABANDONED)])
def test_already_in_a_game_clears_however_the_game_ends(end):
    anna = person()
    game = start_game([anna, person()])
    elsewhere, _ = waiting_room(1)
    with pytest.raises(Denied, match="in a game at another table"):
        seating.sit(elsewhere, anna)
    end(game)
    seating.sit(elsewhere, anna)
    assert seating.room_of(anna) == elsewhere


def test_hosting_passes_to_whoever_has_sat_longest():
    room, anna, boris, _ = waiting_room(3)
    seating.leave(room, anna)
    seating.sit(room, anna)
    assert snapshot_of(room).host.user_id == boris.pk
    with pytest.raises(Denied, match="Only the host"):
        seating.add_bot(room, anna)


def test_a_removed_player_cannot_sit_down_again():
    room, host, guest = waiting_room(2)
    seating.remove(room, host, seat_of(guest).pk)
    with pytest.raises(Denied, match="removed you"):
        seating.sit(room, guest)


def test_someone_removed_for_being_away_may_come_back():
    room, host, guest = waiting_room(2)
    room.seats.filter(user=guest).update(away=True)
    seating.remove(room, host, seat_of(guest).pk)
    seating.sit(room, guest)
    assert guest.pk in seated(room)


def test_a_late_click_on_remove_does_not_hit_the_next_sitter():
    room, host, guest = waiting_room(2)
    old_seat, newcomer = seat_of(guest), person()
    seating.leave(room, guest)
    seating.sit(room, newcomer)
    with pytest.raises(Denied, match="already gone"):
        seating.remove(room, host, old_seat.pk)
    assert newcomer.pk in seated(room)


def test_nobody_is_removed_from_a_live_game():
    host, guest = person(), person()
    game = start_game([host, guest])
    with pytest.raises(Denied, match="already begun"):
        seating.remove(game.room, host, seat_of(guest).pk)


def test_bots_sit_only_at_free_tables():
    room, host = waiting_room(1, stake=10)
    with pytest.raises(Denied, match="only at free tables"):
        seating.add_bot(room, host, Level.MASTER)


def test_leaving_a_game_of_two_resigns_it_so_the_other_does_not_wait_for_ever():
    anna, boris = person(), person()
    game = start_game([anna, boris])
    seating.leave(game.room, boris)
    game.refresh_from_db()
    assert (game.durak, stored(game.room).status, seated(game.room)) == (1, Status.WAITING, {anna.pk})


def test_a_click_on_leave_that_lands_after_the_deal_does_not_resign():
    anna = person()
    game = start_game([anna, person()], stake=10)
    with pytest.raises(Denied, match="already begun"):
        seating.stand_up(game.room, anna)
    assert not load(game.pk).over


def test_someone_who_left_a_live_game_takes_their_seat_back_and_nobody_else_can():
    anna, boris, vera = person(), person(), person()
    game = start_game([anna, boris, vera])
    seating.leave(game.room, boris)
    assert 1 in load(game.pk).away
    assert seating.room_left_by(boris) == game.room
    with pytest.raises(Denied, match="already begun"):
        seating.sit(game.room, person())

    seating.sit(game.room, boris)
    assert (seat_of(boris).number, seating.room_left_by(boris)) == (1, None)
    assert 1 not in load(game.pk).away


def test_every_change_raises_the_version_and_is_announced(django_capture_on_commit_callbacks):
    room, host = waiting_room(1, size=4)
    guest = person()
    for change in (
        lambda: seating.sit(room, guest),
        lambda: seating.add_bot(room, host),
        lambda: seating.leave(room, guest),
        lambda: starting.start(room, host),
    ):
        before = stored(room).version
        with django_capture_on_commit_callbacks() as news:
            change()
        assert stored(room).version > before
        assert news


def test_a_snapshot_takes_as_many_queries_for_six_as_for_one():
    counts = []
    for people in (1, 6):
        room, *players = waiting_room(people, size=6)
        for player in players:
            room.lines.create(author=player, text="hello")
        with CaptureQueriesContext(connection) as queries:
            snapshot_of(room)
        counts.append(len(queries))
    assert counts == [4, 4]
