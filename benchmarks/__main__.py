"""`python -m benchmarks [SCENARIO…]`. The last line is JSON; by default it compares a move's cost with the peer's."""

import argparse
import json
import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

from benchmarks import scenarios
from benchmarks.bans import bans
from benchmarks.lobby import lobby
from benchmarks.pages import pages

SCENARIOS = {
    scenario.__name__: scenario
    for scenario in (
        scenarios.baselines,
        scenarios.moves,
        scenarios.split,
        scenarios.crowd,
        scenarios.spectators,
        scenarios.embedded_with_bots,
        bans,
        lobby,
        pages,
    )
}
PHASES = ("paced", "saturated")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SCENARIO", help=f"of {', '.join(SCENARIOS)}")
    parser.add_argument("--rounds", type=int, default=1, help="repeat, and take the ratios from the medians")
    given = parser.parse_args()
    names = given.names or ["baselines", "moves", "split", "crowd"]
    if unknown := set(names) - set(SCENARIOS):
        parser.error(f"no scenario is called {', '.join(unknown)}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))

    runs: dict[str, list[scenarios.Figures]] = {name: [] for name in names}
    for name in names * given.rounds:
        with ProcessPoolExecutor(1, get_context("spawn")) as apart:
            runs[name].append(apart.submit(SCENARIOS[name]).result())
        print(json.dumps({name: runs[name][-1]}), flush=True)

    ratios = {}
    for phase in PHASES if "moves" in runs else ():
        ours = median(run[phase]["ms_per_move"] for run in runs["moves"])
        if "baselines" in runs:
            ratios[f"{phase}_ratio"] = round(median(run["peer"][phase] for run in runs["baselines"]) / ours, 2)
        if "split" in runs:
            ratios[f"{phase}_split_cost"] = round(median(run[phase]["ms_per_move"] for run in runs["split"]) / ours, 2)
    if ratios:
        print(json.dumps(ratios))


if __name__ == "__main__":
    main()
