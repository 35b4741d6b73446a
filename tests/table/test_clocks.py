from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.coins import ledger
from games.bots import Level
from games.live import pulse
from games.lobby import seating
from games.lobby.models import Seat
from games.rules.settings import Rules
from games.table import absence
from games.table.bot_turns import play_turn
from games.table.clocks import BOT_PATIENCE_SECONDS, close_abandoned, sweep_games
from games.table.loading import load
from games.table.models import Game
from games.table.state import By
from games.table.turns import due_at
from tests.rig.tables import make_moves, person, start_game

pytestmark = pytest.mark.django_db

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)
TWO = "6S 9H 7D KC | 8H 8D 9C AC"
THREE = "6S 9H 7D KC | 8H 8D 9C AC | 10H JD QC 7C"


def game_of(hands=TWO, **terms):
    people = [person() for _ in hands.split("|")]
    return start_game(people, hands=hands, **terms), people


def run_out(game, *, connected=None, calm_since=LONG_AGO, late=0.01):
    """Sweep at the game's deadline, with these people (by default, all) connected."""
    now = datetime.fromtimestamp(due_at(load(game.pk)) + late, UTC)
    Seat.objects.update(seen_at=now if connected is None else LONG_AGO)
    Seat.objects.filter(user__in=connected or []).update(seen_at=now)
    sweep_games(now, pulse.Uptime(calm_since, now))
    game.refresh_from_db()
    return load(game.pk)


def test_nothing_happens_before_the_deadline():
    assert run_out(game_of()[0], late=-0.01).version == 0


def test_the_clock_leads_the_lowest_non_trump_then_takes_then_passes():
    game, _ = game_of()
    assert [str(run_out(game).step) for _ in range(3)] == ["0 attack 7D", "1 take", "0 pass"]


def test_throwers_get_a_third_of_the_clock_and_a_shown_bout_costs_nobody_time():
    game, _ = game_of(clock=60)
    assert due_at(make_moves(game, "0 attack 7D", at=1000)) == 1060
    assert due_at(make_moves(game, "1 cover 8D 7D", at=1010)) == 1030
    assert due_at(make_moves(game, "0 pass", at=1020)) == 1082


def test_a_throw_in_gives_the_defender_a_whole_clock_again():
    game, _ = game_of(THREE)
    make_moves(game, "0 attack 7D", at=1000)
    assert due_at(make_moves(game, "2 attack 7C", at=1029)) == 1059


def test_every_silent_thrower_passes_at_the_same_deadline():
    game, _ = game_of(THREE)
    make_moves(game, "0 attack 7D", "1 take")
    assert run_out(game).position.past.bout_number == 2


def test_after_a_missed_pass_the_server_passes_at_once_until_the_player_acts():
    game, _ = game_of(THREE)
    make_moves(game, "0 attack 7D", "1 cover 8D 7D", "2 pass")
    run_out(game)
    state = make_moves(game, "1 attack 8H", "2 cover 10H 8H")
    play_turn(game.pk, state.version)
    assert str(load(game.pk).step) == "0 pass"
    assert make_moves(game, "1 pass", "2 attack 7C", "0 cover KC 7C").skipping == 0


def miss_twice(game, **options):
    run_out(game, **options)
    make_moves(game, "1 take", "0 pass")
    return run_out(game, **options)


def test_two_missed_leads_resign_a_two_seat_game():
    game, _ = game_of()
    miss_twice(game)
    assert game.durak == 0
    assert [player.left for player in game.players.all()] == [True, False]


def test_a_move_between_two_misses_forgives_the_first():
    game, _ = game_of()
    run_out(game)
    make_moves(game, "1 take", "0 pass", "0 attack 9H", "1 take", "0 pass")
    assert not run_out(game).over


def test_nobody_forfeits_while_no_other_person_is_connected():
    game, people = game_of()
    assert not miss_twice(game, connected=people[:1]).over


def test_with_nobody_connected_the_clock_plays_nothing():
    state = run_out(game_of()[0], connected=[])
    assert (state.step, state.missed) == ("wait", (0, 0))


def test_after_an_outage_the_deadline_restarts_instead_of_firing():
    game, _ = game_of()
    calm_since = timezone.now() + timedelta(seconds=5)
    restarted = run_out(game, calm_since=calm_since)
    assert (restarted.step, due_at(restarted)) == ("restart", restarted.at + 5 + 30)
    assert str(run_out(game, calm_since=calm_since).step) == "0 attack 7D"


def test_endless_outages_delay_each_turn_but_neither_stop_the_game_nor_forfeit_it():
    game, _ = game_of()
    never_calm = timezone.now() + timedelta(days=1)
    states = [run_out(game, calm_since=never_calm) for _ in range(16)]
    assert [str(state.step) for state in states[3::4]] == ["0 attack 7D", "1 take", "0 pass", "0 attack 9H"]
    assert sum(state.step == "restart" for state in states) == 12
    assert (states[-1].over, states[-1].missed) == (False, (0, 0))
    make_moves(game, "1 take", "0 pass")
    assert not run_out(game).over


def test_people_who_all_lost_the_site_get_their_restarts_back():
    game, _ = game_of()
    never_calm = timezone.now() + timedelta(days=1)
    steps = [run_out(game, connected=present, calm_since=never_calm).step for present in [None] * 3 + [[], None]]
    assert steps == ["restart", "restart", "restart", "wait", "restart"]


def test_at_a_larger_free_table_a_bot_stands_in_until_the_player_returns():
    game, people = game_of(THREE)
    absence.leave(game.pk, people[0].pk)
    play_turn(game.pk, 1)
    state = load(game.pk)
    assert (state.away, state.by, state.step.seat) == ((0,), By.BOT, 0)
    absence.come_back(game.pk, people[0].pk)
    assert load(game.pk).away == ()


def test_leaving_a_staked_table_resigns():
    game, people = game_of(THREE, stake=10)
    absence.leave(game.pk, people[2].pk)
    assert [ledger.balance(user) for user in people] == [1005, 1005, 990]


def test_a_repeated_bot_task_plays_once():
    game = start_game([person()], bots=[Level.NOVICE], hands=TWO, attacker=1)
    play_turn(game.pk, 0)
    play_turn(game.pk, 0)
    assert load(game.pk).version == 1


def test_the_sweep_moves_for_a_bot_whose_workers_are_gone():
    game = start_game([person()], bots=[Level.MASTER], hands=TWO, attacker=1)
    assert run_out(game).version == 0
    assert str(run_out(game, late=BOT_PATIENCE_SECONDS + 0.01).step) == "1 attack 8D"


def test_a_game_alone_against_bots_waits_a_day():
    game = start_game([person()], bots=[Level.NOVICE], hands=TWO)
    close_abandoned(timezone.now() + timedelta(hours=23), LONG_AGO)
    assert due_at(load(game.pk)) - game.started_at.timestamp() == pytest.approx(24 * 3600, abs=5)
    assert run_out(game, connected=[]).closed == "abandoned"


def test_a_table_with_nobody_connected_for_two_minutes_is_closed_with_stakes_returned():
    game, people = game_of(stake=50)
    now = timezone.now()
    close_abandoned(now + timedelta(seconds=110), LONG_AGO)
    close_abandoned(now + timedelta(seconds=130), calm_since=now + timedelta(seconds=60))
    assert not load(game.pk).over
    for _ in range(2):
        close_abandoned(now + timedelta(seconds=130), LONG_AGO)
    game.refresh_from_db()
    assert (game.closed, game.rated, game.durak) == ("abandoned", False, None)
    assert [ledger.balance(user) for user in people] == [1000, 1000]


@pytest.mark.parametrize("stake", [0, 10])
@pytest.mark.parametrize(("hands", "leaver"), [("7H | 8H 9D", 0), ("7H 9D | 8H", 1)])
def test_leaving_after_ones_last_card_at_a_tricky_table_loses_nothing(hands, leaver, stake):
    game, people = game_of(hands, rules=Rules(tricky=True), stake=stake)
    make_moves(game, "0 attack 7H", "1 cover 8H 7H")
    absence.leave(game.pk, people[leaver].pk)
    assert not make_moves(game, f"{1 - leaver} pass").over
    run_out(game, late=BOT_PATIENCE_SECONDS + 0.01)
    player = game.players.get(seat=leaver)
    assert (game.durak, player.coins, player.left) == (1 - leaver, stake, False)
    assert player.rating_change > 0


def test_someone_who_left_after_a_cheat_is_a_leaver_once_it_is_caught():
    game, people = game_of("7H 9D | 6C | QD", rules=Rules(tricky=True))
    make_moves(game, "0 attack 7H", "1 cover 6C 7H")
    absence.leave(game.pk, people[1].pk)
    make_moves(game, "0 challenge 6C", "2 resign")
    assert [player.rating_change < 0 for player in game.players.all()] == [False, True, False]


def test_someone_leaving_after_an_outage_does_not_cost_another_their_fresh_clock():
    game, _ = game_of(THREE)
    make_moves(game, "0 attack 7D", at=1000)
    make_moves(game, "leave 2", at=1025)
    assert run_out(game, calm_since=datetime.fromtimestamp(1020, UTC)).step == "restart"


def test_the_last_to_walk_out_has_two_minutes_to_come_back_too():
    game, people = game_of(THREE)
    Game.objects.update(started_at=LONG_AGO)
    for user in people:
        seating.leave(game.room, user)
    close_abandoned(timezone.now() + timedelta(seconds=110), LONG_AGO)
    assert not load(game.pk).over
    close_abandoned(timezone.now() + timedelta(seconds=130), LONG_AGO)
    assert load(game.pk).closed == "abandoned"


def test_a_page_that_passes_by_itself_does_not_send_the_stand_in_away():
    game, people = game_of(THREE)
    absence.leave(game.pk, people[2].pk)
    assert make_moves(game, "0 attack 7D", "1 cover 8D 7D", "2 pass", "0 pass").away == (2,)
    assert make_moves(game, "1 attack 8H", "2 cover 10H 8H").away == ()


def test_a_broken_game_does_not_stop_either_sweep(caplog):
    (broken, _), (sound, _) = game_of(), game_of()
    broken.steps.create(number=1, text="1 take", by="player", at=0, due_at=0)
    assert run_out(sound).version == 1
    close_abandoned(timezone.now() + timedelta(hours=1), LONG_AGO)
    assert load(sound.pk).closed == "abandoned"
    assert caplog.messages == [f"The sweep skipped game {broken.pk}"] * 2
