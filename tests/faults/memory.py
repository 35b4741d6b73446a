"""`python -m tests.faults.memory`: each program's memory while 2,000 staked games are opened, played and finished."""

import argparse
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import psutil

from tests.faults.private_site import private_site
from tests.rig.seat_socket import SeatSocket

SAMPLES = 10
AT_ONCE = 6
MOVES_A_GAME = 12
MOST_KB_A_GAME = 2  # over the second half


def play(site, rng):
    """New people each time, split between the web processes. After a few bouts, one of them resigns."""
    from tests.rig.tables import person, session_cookie, start_game  # it imports models

    people = [person(), person()]
    room = start_game(people, stake=10, clock=60).room
    first, second = (
        SeatSocket(url, room, session_cookie(user), origin=url.replace("http", "https"))
        for url, user in zip(site.urls, people, strict=True)
    )
    with closing(first), closing(second):
        for version in range(1, MOVES_A_GAME + 1):
            mover = rng.choice([seat for seat in (first, second) if seat.moves])
            mover.play(rng.choice(mover.moves))
            first.wait_for_version(version)
            second.wait_for_version(version)
        first.send("resign")
        second.wait_for(lambda seat: seat.over)


def megabytes(program):
    process = psutil.Process(program.pid)
    return round(sum(each.memory_info().rss for each in [process, *process.children()]) / 2**20, 1)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.memory", description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games, samples = max(1, parser.parse_args().games // SAMPLES), []
    with private_site() as (site, _), ThreadPoolExecutor(AT_ONCE) as tables:
        for sample in range(1, SAMPLES + 1):
            list(tables.map(lambda seed: play(site, Random(seed)), range(sample * games, (sample + 1) * games)))
            samples.append({program.log.stem: megabytes(program) for program in site.programs})
            print(f"MB after {sample * games} games: {samples[-1]}", flush=True)
    half, last = samples[SAMPLES // 2 - 1], samples[-1]
    growth = {name: round((last[name] - half[name]) * 1024 / (games * SAMPLES / 2), 1) for name in last}
    print(json.dumps({"games": games * SAMPLES, "kb_a_game_in_the_second_half": growth}))
    sys.exit(max(growth.values()) > MOST_KB_A_GAME)


if __name__ == "__main__":
    main()
