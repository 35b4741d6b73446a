import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from accounts.coins import ledger
from games.table import absence
from games.table.loading import load
from games.table.models import Step
from tests.faults.players import Sighting
from tests.faults.verdict import verdict
from tests.rig.processes import ROOT
from tests.rig.tables import make_moves, person, start_game


@pytest.mark.postgres
def test_a_short_fault_run_loses_no_move_game_or_coin():
    # How soon play resumes is for `make faults` to judge, on a machine with nothing else to do.
    command = [sys.executable, "-m", "tests.faults", "--short", "--tables", "3", "--within", "45"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    figures = json.loads(done.stdout.splitlines()[-1])
    assert (figures["faults"], figures["lost_moves"], figures["stuck_games"], figures["coin_drift"]) == (9, 0, 0, 0)
    assert figures["moves"] > 50


@pytest.fixture
def table(db):
    """Both players have seen the lead."""
    people = [person(), person()]
    game = start_game(people, hands="7H | 6D 6C", stake=10)
    make_moves(game, "0 attack 7H")
    players = [
        SimpleNamespace(
            user_id=user.pk,
            game=game.pk,
            progress=(game.pk, 2),
            sightings={Sighting(game.pk, 1, user.pk, frozenset(hand), frozenset(["7H"]), 0)},
            taken_back=set(),
            reloads=0,
        )
        for user, hand in zip(people, [[], ["6D", "6C"]], strict=True)
    ]
    return game, people, players


def failures(players):
    return {name: count for name, count in verdict([players]).items() if count and name not in ("games", "moves")}


def test_the_verdict_finds_a_move_that_was_shown_and_not_stored(table):
    game, _, players = table
    Step.objects.filter(game=game, number=1).delete()
    assert failures(players) == {"lost_moves": 1, "stuck_games": 1, "coin_drift": 20, "disagreements": 1}


def test_the_verdict_finds_stray_coins_a_forfeit_and_a_record_that_does_not_match_its_seed(table):
    game, people, players = table
    absence.leave(game.pk, people[1].pk)
    assert load(game.pk).over
    ledger.adjust(people[0], 5, "astray", None)
    assert failures(players) == {"coin_drift": 5, "forfeits": 1, "bad_records": 1}
