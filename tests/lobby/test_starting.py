import pytest

from accounts import blocks, sanctions
from accounts.coins import ledger
from accounts.denial import Denied
from accounts.guests import create_guest
from games.bots import Level
from games.lobby import seating, starting
from games.lobby.listing import Catalogue
from games.lobby.models import Status
from games.table.models import Game
from tests.rig.rooms import seat_of, seated, snapshot_of, stored, waiting_room
from tests.rig.tables import make_moves, person, start_game

pytestmark = pytest.mark.django_db
MINE, OTHER = "a" * 32, "b" * 32


def leave_with(user, coins):
    ledger.adjust(user, coins - ledger.balance(user), "for a test", by=None)


def test_two_start_clicks_deal_once():
    room, host, _ = waiting_room(2)
    starting.start(room, host)
    with pytest.raises(Denied, match="already begun"):
        starting.start(room, host)
    assert Game.objects.count() == 1


def test_only_the_host_starts_and_not_alone():
    room, host, guest = waiting_room(2)
    with pytest.raises(Denied, match="Only the host"):
        starting.start(room, guest)
    seating.leave(room, guest)
    with pytest.raises(Denied, match="at least two"):
        starting.start(room, host)


def test_an_early_start_closes_the_gaps_between_seats():
    room, anna, boris, vera = waiting_room(3, size=6)
    seating.leave(room, boris)
    game = starting.start(room, anna)
    assert list(game.players.values_list("seat", "user")) == [(0, anna.pk), (1, vera.pk)]
    assert seat_of(vera).number == 1


def test_nobody_is_dealt_in_who_did_not_agree_to_the_stake():
    room, host, guest = waiting_room(2, size=2, stake=50)
    assert room.starts_at is None
    with pytest.raises(Denied, match="Not everyone is ready"):
        starting.start(room, host)
    starting.agree(room, guest)
    assert stored(room).starts_at is not None
    starting.start(room, host)
    assert (ledger.balance(host), ledger.balance(guest)) == (950, 950)


def test_nobody_is_dealt_in_who_can_no_longer_cover_the_stake():
    room, host, guest = waiting_room(2, stake=50)
    starting.agree(room, guest)
    leave_with(guest, 49)
    with pytest.raises(Denied, match=f"{guest.username} cannot be dealt in"):
        starting.start(room, host)
    assert (ledger.balance(host), Game.objects.count()) == (1000, 0)


def test_a_staked_table_seats_only_registered_players_who_can_cover_it():
    room, _ = waiting_room(1, size=3, stake=50)
    short, exact = person(), person()
    leave_with(short, 49)
    leave_with(exact, 50)
    with pytest.raises(Denied, match="registered players"):
        seating.sit(room, create_guest())
    with pytest.raises(Denied, match="need 50 coins"):
        seating.sit(room, short)
    seating.sit(room, exact)
    assert exact.pk in seated(room)


@pytest.mark.parametrize(
    ("kind", "terms", "admitted"),
    [
        ("BAN", {"private": True}, False),
        ("NO_STAKES", {"stake": 10}, False),
        ("NO_STAKES", {}, True),
        ("COOL_DOWN", {}, False),
        ("COOL_DOWN", {"private": True}, True),
        ("MUTE", {}, True),
    ],
)
def test_a_sanction_closes_only_the_tables_that_it_names(kind, terms, admitted):
    room, _ = waiting_room(1, **terms)
    player = person()
    sanctions.impose(player, sanctions.Kind[kind], "Stalling")
    if admitted:
        seating.sit(room, player)
    else:
        with pytest.raises(Denied, match="Stalling"):
            seating.sit(room, player)
    assert (player.pk in seated(room)) == admitted


def test_the_host_is_not_told_why_someone_else_is_refused():
    room, host, guest = waiting_room(2)
    sanctions.impose(guest, sanctions.Kind.COOL_DOWN, "Stalling")
    with pytest.raises(Denied) as refusal:
        starting.start(room, host)
    assert str(refusal.value) == f"{guest.username} cannot be dealt in at this table now."


@pytest.mark.parametrize("host_blocks", [True, False])
def test_a_block_either_way_keeps_two_people_apart(host_blocks):
    room, host = waiting_room(1)
    other = person()
    blocks.block(*((host, other) if host_blocks else (other, host)))
    with pytest.raises(Denied, match="A block"):
        seating.sit(room, other)


def test_a_rematch_needs_every_yes_and_keeps_the_score():
    anna, boris = person(), person()
    first = start_game([anna, boris], stake=10)
    room = first.room
    make_moves(first, "1 resign")
    starting.agree(room, anna)
    assert stored(room).status == Status.WAITING
    starting.agree(room, boris)
    starting.agree(room, boris)  # a double click
    second = stored(room).game
    assert Game.objects.count() == 2
    assert second.seed != first.seed

    make_moves(second, "1 resign")
    assert (stored(room).games_played, seat_of(anna).duraks, seat_of(boris).duraks) == (2, 0, 2)
    assert (ledger.balance(anna), ledger.balance(boris)) == (1020, 980)


def test_stepping_out_does_not_wipe_a_players_score():
    anna, boris = person(), person()
    game = start_game([anna, boris])
    seating.leave(game.room, boris)
    seating.sit(game.room, boris)
    assert seat_of(boris).duraks == 1


def test_a_rematch_against_bots_is_one_click():
    anna = person()
    game = start_game([anna], bots=[Level.NOVICE, Level.MASTER])
    make_moves(game, "0 resign")
    starting.agree(game.room, anna)
    assert list(stored(game.room).game.players.values_list("bot", flat=True)) == ["", "novice", "master"]
    assert stored(game.room).game != game


def test_a_newcomer_does_not_find_the_last_game_on_the_table():
    anna, boris = person(), person()
    game = start_game([anna, boris], private=True)
    seating.leave(game.room, boris)
    seating.sit(game.room, person())
    assert snapshot_of(game.room).game_id is None


def test_the_last_player_left_can_wait_for_new_company():
    anna, boris = person(), person()
    room = start_game([anna, boris]).room
    seating.leave(room, boris)
    assert Catalogue().current() == []  # Anna is still reading the result
    starting.agree(room, anna)
    assert (stored(room).game, [table.id for table in Catalogue().current()]) == (None, [room.pk])


def test_a_seats_randomness_goes_into_the_deal_whose_hash_it_saw():
    room, host, guest = waiting_room(2)
    seen = snapshot_of(room).seed_hash
    assert starting.add_entropy(room, guest, seed_hash=seen, entropy=MINE)
    assert starting.add_entropy(room, guest, seed_hash=seen, entropy=MINE)  # a reload
    assert not starting.add_entropy(room, guest, seed_hash=seen, entropy=OTHER)  # a second device
    assert not starting.add_entropy(room, person(), seed_hash=seen, entropy=OTHER)
    assert starting.start(room, host).entropy == [None, MINE]

    assert not starting.add_entropy(room, host, seed_hash=seen, entropy=OTHER)
    assert (seat_of(host).entropy, seat_of(guest).entropy) == ("", "")
