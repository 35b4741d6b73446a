import time
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.denial import Denied
from accounts.models import Sanction, User
from games.lobby import seating, starting
from games.lobby.models import STAKES
from games.moderation import aftermath, win_cap
from games.moderation.models import Report
from games.moderation.signs import flows
from games.table.commit import commit
from games.table.loading import load
from games.table.models import Game
from games.table.state import By, advance
from games.table.turns import default_move, first_awaited
from tests.rig.moderation import page
from tests.rig.tables import make_moves, person, start_game


def lose(loser, *winners, stake, quickly=False):
    """Either a resignation at once, or a game of one bout in which the loser cannot get rid of their cards."""
    if quickly:
        game = start_game([loser, *winners], stake=stake)
        make_moves(game, "0 resign")
        return game
    game = start_game([loser, *winners], stake=stake, hands="6H 7H | 6C", attacker=1)
    state = make_moves(game, "1 attack 6C", "0 take")
    assert state.over or commit(advance(load(game.pk), "1 pass", By.PLAYER, state.at))
    return game


def signs():
    aftermath.examine_ended_games(timezone.now())
    return [(report.case.player, report.kind) for report in Report.objects.order_by("pk")]


def age(*users):
    User.objects.filter(pk__in=[user.pk for user in users]).update(date_joined=F("date_joined") - timedelta(days=30))


def test_the_cap_refuses_a_stake_that_could_pass_it_and_says_why(anna, boris):
    lose(boris, anna, stake=250)
    game = lose(boris, anna, stake=250)
    for who in (anna, boris):
        with pytest.raises(Denied, match=f"at most 500 coins .* {anna} and {boris} past that. Free tables are always"):
            starting.agree(game.room, who)
    with pytest.raises(Denied, match="at most 500"):
        seating.sit(seating.open_room(anna, stake=10, private=True), boris)
    assert start_game([anna, person()], stake=250)
    assert start_game([boris, person()], stake=250)


def test_the_cap_leaves_free_tables_open_and_is_gone_after_a_day(anna, boris):
    for _ in range(2):
        lose(boris, anna, stake=250)
    make_moves(start_game([anna, boris]), "0 resign")
    Game.objects.update(ended_at=F("ended_at") - win_cap.PERIOD)
    assert start_game([anna, boris], stake=250)


def test_coins_won_back_do_not_count_towards_the_cap(anna, boris):
    for loser, winner in [(anna, boris), (boris, anna)] * 3:
        lose(loser, winner, stake=250)
    assert start_game([anna, boris], stake=250)


def test_the_cap_counts_each_winners_share_and_is_checked_again_for_an_early_start(anna, boris):
    third = person()
    for _ in range(3):
        lose(boris, anna, third, stake=250, quickly=True)  # 125 each time
    room = seating.open_room(anna, size=3, stake=250)
    seating.sit(room, boris)
    starting.agree(room, boris)
    with pytest.raises(Denied, match="at most 500"):
        starting.start(room, anna)


def test_every_stake_can_be_played_at_least_once():
    assert max(STAKES) <= win_cap.CAP


def test_a_one_way_flow_raises_one_report_and_punishes_nobody(anna, boris, vera):
    for _ in range(5):
        lose(boris, anna, stake=50)
    assert signs() == []
    for _ in range(2):
        lose(boris, anna, stake=50)
        assert signs() == [(anna, "one-way")]
    report = Report.objects.get()
    assert report.payers == [{"id": boris.pk, "name": boris.username, "games": 6, "paid": 300, "won_back": 0}]
    assert "A sign is not proof" in page(vera, "case", report.case_id)
    assert f">{report.payers[0]['name']}</a>" in page(vera, "case", report.case_id, coins=1)
    assert not Sanction.objects.exists()


def test_a_rivalry_in_which_coins_go_both_ways_raises_nothing(anna, boris):
    for loser, winner in [(anna, boris), *[(boris, anna)] * 7]:
        lose(loser, winner, stake=50)
    assert signs() == []


def test_quick_resignations_to_the_same_player_raise_a_report(anna, boris):
    lose(boris, anna, stake=10, quickly=True)
    lose(person(), anna, stake=10, quickly=True)
    assert signs() == []
    lose(boris, anna, stake=10, quickly=True)
    assert signs() == [(anna, "resignations")]


def test_resigning_a_game_that_was_really_played_is_no_sign(anna, boris):
    for _ in range(2):
        game = start_game([boris, anna], stake=10)
        while (state := load(game.pk)).version < 13:
            make_moves(game, str(default_move(state, first_awaited(state))), at=time.time())
        make_moves(game, "0 resign")
    assert signs() == []


def test_at_a_larger_table_coins_flow_only_from_the_durak(anna, boris):
    third = person()
    lose(boris, anna, third, stake=50, quickly=True)
    lose(anna, boris, third, stake=10, quickly=True)
    found = [(flow.user_id, flow.games, flow.paid, flow.won_back) for flow in flows(anna, timezone.now())]
    assert found == [(boris.pk, 1, 25, 5), (third.pk, 0, 0, 5)]


@pytest.mark.parametrize(("old_accounts", "expected"), [(0, ["feeders"]), (1, [])])
def test_three_new_accounts_feeding_one_player_raise_a_report(anna, old_accounts, expected):
    feeders = [person() for _ in range(3)]
    age(*feeders[:old_accounts])
    for feeder in feeders:
        lose(feeder, anna, stake=100)
    assert signs() == [(anna, kind) for kind in expected]
