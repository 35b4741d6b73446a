import tracemalloc
from collections import Counter
from functools import cache
from random import Random

import pytest

from games.bots import Level, choose
from games.bots.habits import BEGINNER, by_habit, next_to_act
from games.bots.master import think
from games.bots.solver import Outcome, OutOfWork, Solver
from games.rules import bouts
from games.rules.cards import NAMES
from games.rules.judge import after, legal_moves
from games.rules.view import seat_view
from tests.rig.positions import position


@cache
def minimax(table, seat):
    """Every legal move is tried, and the opponent may also throw in before the seat has answered."""
    if table.result is not None:
        return Outcome.DRAW if table.result == "draw" else Outcome.LOSS if table.result == seat else Outcome.WIN

    def outcomes(player):
        return [minimax(forgetful(after(table, move)), seat) for move in legal_moves(table, player)[0]]

    mine = [max(outcomes(seat))] if next_to_act(table) == seat else []
    return min(mine + outcomes(1 - seat))


def forgetful(table):
    return table._replace(past=table.past._replace(last_bout=None, bout_number=2, seen=0, discard=0))


def small_endings(count, cards, **rules):
    rng = Random(4)
    for _ in range(count):
        dealt = rng.sample(NAMES[-20:], rng.randint(3, cards))
        cut = rng.randint(max(1, len(dealt) // 2 - 1), len(dealt) // 2 + 1)
        yield position(" ".join([*dealt[:cut], "|", *dealt[cut:]]), **rules)


@pytest.mark.parametrize("rules", [{}, {"draws": False}, {"transfer": True}, {"stock": "6S"}], ids=str)
def test_the_solver_agrees_with_plain_minimax(rules):
    met = Counter()
    for table in small_endings(50, 5 if "stock" in rules or "transfer" in rules else 7, **rules):
        for seat in (0, 1):
            met[minimax(table, seat)] += 1
            for hopeful in (False, True):
                assert Solver(seat, 100_000).outcome(table, hopeful=hopeful) == minimax(table, seat)
    assert met[Outcome.WIN] > 10 < met[Outcome.LOSS]


def test_the_solver_knows_that_idle_bouts_end_the_game():
    table = position("AS KS 7H | 6H 6D")
    stale = table._replace(past=table.past._replace(idle_bouts=bouts.MAX_IDLE_BOUTS - 1))
    assert Solver(0, 1000).outcome(table) == Outcome.WIN
    table = position("AS KS | 6H 6D")._replace(past=stale.past)
    assert Solver(0, 1000).outcome(table) == minimax(table, 0) == Outcome.DRAW


def test_master_keeps_the_best_outcome_of_a_small_ending():
    for table in small_endings(60, 7):
        thought = think(seat_view(table, 0), Random(0))
        assert minimax(forgetful(after(table, thought.options[0].move)), 0) == minimax(table, 0)
        assert thought.proved == minimax(table, 0) or len(thought.options) == 1


def test_master_saves_lost_endings_against_a_beginner():
    def result(table):
        while table.result is None:
            seat = next_to_act(table)
            move = by_habit(table, 1, BEGINNER) if seat else choose(Level.MASTER, seat_view(table, 0), Random(0))
            table = after(table, move)
        return table.result

    lost = [table for table in small_endings(150, 8) if Solver(0, 100_000).outcome(table) == Outcome.LOSS]
    assert sum(result(table) == 1 for table in lost) >= 3


def test_the_solver_stops_when_its_work_is_spent():
    solver = Solver(0, 50)
    with pytest.raises(OutOfWork):
        solver.outcome(position("6H 7C 8D 9H 10C JS QD | 6C 7H 8H 9D 10D QS KC"))
    assert solver.work == -1


def test_an_ending_too_hard_to_solve_still_gets_a_move_in_little_memory():
    view = seat_view(position("6H 7C 8D 9H 10C JS QD | 6C 7H 8H 9D 10D QS KC"), 0)
    tracemalloc.start()
    thought = think(view, Random(0))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert thought.proved is None
    assert thought.options[0].move in view.moves
    assert peak < 20_000_000
