import time
from datetime import UTC, datetime, timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts import sanctions
from accounts.denial import Denied
from games.bots import Level
from games.live import pulse
from games.live.models import Pulse
from games.lobby import seating
from games.moderation import aftermath, cool_downs
from games.moderation.models import Examined, Lapse
from games.table import absence
from games.table.clocks import sweep_games
from games.table.commit import commit
from games.table.loading import load
from games.table.models import Closure, Game
from games.table.state import By, advance
from games.table.turns import default_move, due_at, first_awaited
from tests.rig.tables import make_moves, person, play_out, start_game


@pytest.fixture(autouse=True)
def long_calm(db):
    pulse.stamp(Pulse.Name.OUTAGE, datetime(2020, 1, 1, tzinfo=UTC))


def examine():
    return aftermath.examine_ended_games(timezone.now())


def walk_out(user, **terms):
    game = start_game([user, person()], **terms)
    seating.leave(game.room, user)
    return game


def step(game, text, by):
    assert commit(advance(load(game.pk), text, by, time.time()))


def waits(user):
    return [round((wait.until - wait.imposed_at).total_seconds() / 60) for wait in user.sanctions.order_by("pk")]


def test_the_wait_begins_at_ten_minutes_and_never_passes_three_days():
    minutes = [cool_downs.wait_after(earlier) / timedelta(minutes=1) for earlier in (*range(8), 1000)]
    assert minutes == [10, 30, 90, 270, 810, 2430, 4320, 4320, 4320]


def test_the_third_game_left_earns_a_wait_before_public_tables_and_it_grows(boris):
    for expected in ([], [], [10]):
        walk_out(boris)
        examine()
        assert waits(boris) == expected
    with pytest.raises(Denied, match=r"You must wait .* Leaving or stalling several recent games. Until"):
        seating.open_room(boris)
    seating.open_room(boris, private=True)
    boris.sanctions.update(until=F("until") - timedelta(hours=1), imposed_at=F("imposed_at") - timedelta(hours=1))
    walk_out(boris)
    examine()
    assert waits(boris) == [10, 30]


def test_a_wait_that_a_moderator_lifted_does_not_lengthen_the_next(boris):
    for _ in range(4):
        walk_out(boris)
        examine()
        for wait in sanctions.in_force(boris):
            sanctions.lift(wait)
    assert waits(boris) == [10, 10]


def test_lapses_far_apart_earn_nothing(anna, boris, monkeypatch):
    monkeypatch.setattr(cool_downs, "AMONG_LAST_GAMES", 3)
    for _ in range(3):
        walk_out(boris)
        make_moves(start_game([boris, person()]), "1 resign")
        examine()
    assert (boris.lapses.count(), waits(boris)) == (3, [])


@pytest.mark.parametrize(("misses", "lapses"), [(1, 0), (2, 1)])
def test_letting_the_clock_run_out_twice_in_a_game_is_stalling(anna, boris, misses, lapses):
    game = start_game([boris, anna])
    while misses:
        state = load(game.pk)
        move = default_move(state, first_awaited(state))
        late = move.seat == 0 and move.kind != "pass"
        step(game, str(move), By.CLOCK if move.seat == 0 else By.PLAYER)
        misses -= late
    step(game, "1 resign", By.PLAYER)
    examine()
    assert boris.lapses.count() == lapses


def outage(game):
    pulse.stamp(Pulse.Name.OUTAGE, timezone.now())


def closed(game):
    absence.leave(game.pk, game.players.first().user_id)
    absence.close(game.pk, Closure.MODERATOR)


def banned(game):
    sanctions.impose(game.players.first().user, "ban", "Abuse")


@pytest.mark.parametrize("interrupt", [outage, closed, banned])
def test_a_game_that_the_site_interrupted_never_counts(anna, boris, interrupt):
    game = start_game([boris, anna, person()], stake=0 if interrupt is closed else 10)
    interrupt(game)
    seating.leave(game.room, boris)
    examine()
    assert Game.objects.get().ended_at
    assert not Lapse.objects.exists()


def test_leaving_counts_although_the_table_once_had_nobody_connected(anna, boris):
    game = start_game([boris, anna], stake=10)
    now = datetime.fromtimestamp(due_at(load(game.pk)) + 1, UTC)
    sweep_games(now, pulse.Uptime(game.started_at, now))
    assert load(game.pk).step == "wait"
    seating.leave(game.room, boris)
    examine()
    assert boris.lapses.count() == 1


def test_friends_bots_conceding_an_ending_and_coming_back_never_count(anna, boris):
    walk_out(boris, private=True, stake=10)
    seating.leave(start_game([boris], bots=[Level.NOVICE]).room, boris)
    make_moves(start_game([boris, anna], hands="6H 7H | AS KS"), "0 resign")
    game = start_game([boris, anna, person()])
    seating.leave(game.room, boris)
    seating.sit(game.room, boris)
    play_out(game)
    examine()
    assert not Lapse.objects.exists()


def test_games_are_examined_once_however_late_or_out_of_order(boris):
    walk_out(boris)
    assert aftermath.examine_ended_games(timezone.now() + timedelta(hours=5)) == 1
    committed_late = walk_out(boris)
    Game.objects.filter(pk=committed_late.pk).update(ended_at=F("ended_at") - timedelta(minutes=1))
    assert [examine(), examine()] == [1, 0]
    assert boris.lapses.count() == 2


def test_games_in_which_nothing_happened_are_examined_together(db, django_assert_num_queries):
    for _ in range(5):
        make_moves(start_game([person(), person()], hands="7H | 9H 6C"), "0 attack 7H", "1 take")
    with django_assert_num_queries(3):
        assert examine() == 5
    assert examine() == 0


def test_forgetting_examined_games_does_not_count_them_again(boris):
    old = walk_out(boris)
    Game.objects.filter(pk=old.pk).update(ended_at=F("ended_at") - timedelta(hours=1))
    walk_out(boris)
    examine()
    aftermath.forget_old(timezone.now())
    assert (Examined.objects.count(), examine(), boris.lapses.count()) == (1, 0, 2)


def test_a_game_that_cannot_be_read_does_not_hold_up_the_rest(anna, boris, caplog):
    Game.objects.filter(pk=walk_out(anna).pk).update(deal={})
    walk_out(boris)
    assert [examine(), examine()] == [2, 0]
    assert [lapse.user for lapse in Lapse.objects.all()] == [boris]
    assert "could not be examined" in caplog.text
