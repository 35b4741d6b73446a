"""The load generator, and what each phase of it cost the server."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.baseline.measure import cpu_ms

LONGEST_RUN_SECONDS = 900


@dataclass
class Phase:
    moves: int
    endings: int
    pushes: int
    bytes: int
    refusals: int
    drops: int
    latencies: list[float]  # ms from a move being sent to the last viewer having it
    seconds: float
    heard: dict[str, dict[str, float]]  # for each silent game, when each version arrived
    cpu_ms: dict[str, float]  # by part of the site

    @property
    def cost(self) -> float:
        """The server's CPU per move, in ms."""
        return round(sum(self.cpu_ms.values()) / self.moves, 3)

    def summary(self) -> dict[str, Any]:
        return {
            "ms_per_move": self.cost,
            "of_which": {part: round(used / self.moves, 3) for part, used in self.cpu_ms.items()},
            "moves": self.moves,
            "endings": self.endings,
            "moves_per_s": round(self.moves / self.seconds),
            "p50_ms": percentile(self.latencies, 50),
            "p99_ms": percentile(self.latencies, 99),
            "bytes_per_push": round(self.bytes / self.pushes),
            "refusals": self.refusals,
            "drops": self.drops,
        }


def percentile(values: Sequence[float], percent: int) -> float:
    return round(sorted(values)[min(len(values) - 1, len(values) * percent // 100)], 2)


@dataclass
class Load:
    process: subprocess.Popen[str]
    counted: dict[str, list[int]]  # process ids; their children count too

    def run(self, command: str, **details: Any) -> Phase:
        assert self.process.stdin is not None
        assert self.process.stdout is not None
        before = {part: cpu_ms(pids) for part, pids in self.counted.items()}
        print(json.dumps({"command": command, **details}), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        return Phase(**answer, cpu_ms={part: cpu_ms(pids) - before[part] for part, pids in self.counted.items()})


@contextmanager
def load_on(counted: dict[str, list[int]]) -> Iterator[Load]:
    command = ["timeout", str(LONGEST_RUN_SECONDS), "node", str(Path(__file__).with_name("players.js"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Load(process, counted)
        finally:
            process.terminate()
