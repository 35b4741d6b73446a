"""kill -9, where it would hurt most."""

import itertools
import os
import signal
import time
from contextlib import closing

from django.db import connection, transaction

from accounts.coins import ledger
from accounts.models import User
from games.history.models import Standing
from games.members import audit
from games.table.commit import commit
from games.table.loading import load
from games.table.state import By, advance
from tests.rig.elsewhere import call, room_at
from tests.rig.seat_socket import SeatSocket
from tests.rig.sites import EmbeddedSite
from tests.rig.tables import make_moves, person, session_cookie, start_game


def books(game_id):
    state = load(game_id)
    people = User.objects.filter(plays__game=game_id).order_by("plays__seat")
    return {
        "version": state.version,
        "coins": [ledger.balance(user) for user in people],
        "rated_games": sum(Standing.objects.filter(user__in=people).values_list("games", flat=True)),
        "faults": audit.run().faults,
    }


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def end_and_die(ending, statements):
    """Dies after that many statements, or else the moment that the commit is made."""
    made = itertools.count(1)

    def counted(execute, *arguments):
        result = execute(*arguments)
        return die() if next(made) == statements else result

    with connection.execute_wrapper(counted), transaction.atomic():
        transaction.on_commit(die)
        commit(ending)


def die_at_each_statement(game_id, last_move):
    """The books after each death, until one comes too late to undo the ending."""
    ending, found = advance(load(game_id), last_move, By.PLAYER, time.time()), []
    while not load(game_id).over:
        connection.close()
        if not (child := os.fork()):
            end_and_die(ending, len(found) + 1)
            os._exit(1)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        found.append(books(game_id))
    return found


def test_a_kill_at_any_point_of_a_games_last_move_loses_and_doubles_nothing(site):
    game = start_game([person(), person()], hands="7H | 6D 6C", stake=50, clock=60)
    before = make_moves(game, "0 attack 7H")
    *undone, done = call(site.env, die_at_each_statement, game.pk, "1 take")
    assert len(undone) > 8
    assert undone == [{"version": 1, "coins": [950, 950], "rated_games": 0, "faults": []}] * len(undone)
    assert done == {"version": 2, "coins": [1050, 950], "rated_games": 2, "faults": []}
    assert not commit(advance(before, "1 take", By.PLAYER, time.time()))
    assert books(game.pk) == done


def staked_table():
    people = [person(), person()]
    game = start_game(people, hands="7H 9D | 9H 6C 6D", stake=50, clock=60)
    return game.pk, game.room.code, [session_cookie(user) for user in people]


def test_a_game_survives_kill_9_of_the_embedded_server(tmp_path):
    with EmbeddedSite(tmp_path) as site:
        game_id, code, cookies = call(site.env, staked_table)

        def seat(number):
            return closing(SeatSocket(site.url, room_at(code), cookies[number]))

        with seat(0) as anna, seat(1) as boris:
            anna.play("attack 7H")
            boris.wait_for_version(1)
            boris.play("cover 9H 7H")
            site.webs[0].kill()
        site.webs[0].start()
        with seat(0) as anna, seat(1) as boris:
            assert (anna.version, anna.hand, sorted(boris.hand)) == (2, ["9D"], ["6C", "6D"])
            anna.play("attack 9D")
            boris.wait_for_version(3)
            boris.play("take")
            anna.wait_for(lambda seat: seat.over)
        assert call(site.env, books, game_id) == {"version": 4, "coins": [1050, 950], "rated_games": 2, "faults": []}
    assert "Traceback" not in site.output
