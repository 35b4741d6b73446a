"""Each function measures one situation, on a site of its own, and returns its figures."""

import sys
from typing import Any

import psutil

from benchmarks.baseline.measure import measure
from benchmarks.load import percentile
from benchmarks.stage import Stage, embedded, production
from tests.rig.services import services

Figures = dict[str, Any]

TABLES = 100
PACE = {"rate": 100, "seconds": 20}
GAME_LENGTH = 120  # about the moves in a game of four, as the load plays it


def moves() -> Figures:
    """The cost of a move beside the baselines, on the same PostgreSQL."""
    with production() as stage:
        from benchmarks.tables import deal

        figures = _cost_of_a_move(stage)
        figures["paced_with_rematches"] = stage.load.run("pace", **PACE, rematches=True).summary()
        stage.load.run("finish")
        deal(stage)
        figures["saturated_without_endings"] = stage.load.run("opening", moves=GAME_LENGTH // 2).summary()
    return figures


def split() -> Figures:
    """The same with two Daphne processes, and every table's seats split between them."""
    with production(webs=2) as stage:
        return _cost_of_a_move(stage)


def baselines() -> Figures:
    daphne = [sys.executable, "-m", "daphne", "-v", "0", "-b", "127.0.0.1", "-p", "PORT", "floor:application"]
    with services() as running:
        peer = measure("peer", ["node", "peer.js", "PORT", running.database_url], [running.postgres.pid])
    return {"peer": peer, "floor": measure("floor", daphne, [])}


def _cost_of_a_move(stage: Stage) -> Figures:
    from benchmarks.tables import deal, seat_players

    seat_players(stage, TABLES)
    for _ in ("warm up", "measure"):
        deal(stage)
        saturated = stage.load.run("finish")
    deal(stage)
    stage.load.run("scatter", most=GAME_LENGTH)
    deal(stage)
    return {"saturated": saturated.summary(), "paced": stage.load.run("pace", **PACE).summary()}


def crowd() -> Figures:
    """1,000 tables at 500 moves a second on one Daphne, 50 more left to time out, then everyone reconnecting."""
    with production() as stage:
        from benchmarks.tables import deal, seat_players
        from games.table.models import Step

        daphne = psutil.Process(stage.site.webs[0].pid)
        seat_players(stage, 50)  # also loads whatever the first socket loads
        before = daphne.memory_info().rss
        seat_players(stage, 950)
        deal(stage)
        stage.load.run("scatter", most=GAME_LENGTH)
        seat_players(stage, 50, silent=True)
        deal(stage)
        paced = stage.load.run("pace", rate=500, seconds=40)
        memory = daphne.memory_info().rss - before
        lateness = [
            heard[str(number + 1)] - due_at
            for game, heard in paced.heard.items()
            for number, due_at in Step.objects.filter(game=game).values_list("number", "due_at")
            if str(number + 1) in heard
            and Step.objects.filter(game=game, number=number + 1, by="clock", at__gte=due_at).exists()
        ]
        deal(stage)
        rematching = stage.load.run("pace", rate=500, seconds=20, rematches=True)
        reconnected = stage.load.run("reconnect")
    return {
        **paced.summary(),
        "kb_per_socket": round(memory / 4000 / 1000, 1),
        "timeouts": len(lateness),
        "timeout_lateness_p99_s": percentile(lateness, 99),
        "with_rematches": rematching.summary(),
        "reconnect_all_s": round(reconnected.seconds, 1),
        "reconnect_retries": reconnected.drops,
    }


def spectators() -> Figures:
    """One table with 200 spectators; a move counts as seen when the last of them has it."""
    with production() as stage:
        from benchmarks.tables import deal, seat_players

        seat_players(stage, 1, spectators=200)
        deal(stage)
        return stage.load.run("pace", rate=5, seconds=15).summary()


def embedded_with_bots() -> Figures:
    """`serve` with ten tables of four people, timed while ten people each play against three Masters."""
    with embedded() as stage:
        from benchmarks.tables import deal, seat_players
        from games.table.models import Step

        seat_players(stage, 10)
        seat_players(stage, 10, people=1, bots=["master"] * 3)
        deal(stage)
        paced = stage.load.run("pace", rate=20, seconds=30)
        return paced.summary() | {"bot_moves": Step.objects.filter(by="bot").count()}
