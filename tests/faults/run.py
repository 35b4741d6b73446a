"""Play, break things, let the games finish, and judge."""

import asyncio
import json
import sys
import time
from collections import Counter
from random import Random

import httpx
from django.db import connection

from tests.faults import faults
from tests.faults.stage import Stage, seat_tables
from tests.faults.verdict import timeouts_since, verdict

FINISHING_SECONDS, STALLED_SECONDS = 120, 20


def run(site, services, options):
    """Prints its progress and then its figures. True if nothing went wrong."""
    rng = Random(options.seed)
    tables = seat_tables(options.tables, 60 if options.short else 15, site.urls, rng)
    connection.close()
    resumptions, complaints = asyncio.run(_play(site, services, tables, rng, options))
    findings = verdict(tables) | {"tracebacks": site.output.count("Traceback")}

    complaints += [f"{name}: {count}" for name, count in findings.items() if count and name not in ("games", "moves")]
    complaints += [f"{name}: play resumed after {took:.1f} s" for name, took in resumptions if took > options.within]
    if findings["tracebacks"]:
        print(site.output[site.output.index("Traceback") :][:4000], file=sys.stderr)
    for complaint in complaints:
        print("FAILED", complaint)
    mishaps = sum((player.mishaps for table in tables for player in table), Counter())
    figures = {"faults": len(resumptions) + 1, "seed": options.seed, "tables": options.tables}  # and the deaf client
    figures |= findings | {"slowest_resumption": round(max((took for _, took in resumptions), default=0), 1)}
    print(json.dumps(figures | {f"{kind}_messages": mishaps[kind] for kind in ("dropped", "duplicated", "delayed")}))
    return not complaints


async def _play(site, services, tables, rng, options):
    async with httpx.AsyncClient(trust_env=False, timeout=30) as http, asyncio.TaskGroup() as tasks:
        stage, resumptions = Stage(site, services, tables, http), []
        playing = [tasks.create_task(player.play(http)) for player in stage.players]
        await stage.resumption()
        deaf = tasks.create_task(faults.never_read(stage))
        for name, fault in faults.schedule(stage, rng, short=options.short):
            if options.only in name:
                began = time.time()
                await fault()
                resumptions.append((name, await stage.resumption()))
                late = await asyncio.to_thread(timeouts_since, began)
                print(f"{name}: play resumed in {resumptions[-1][1]:.1f} s, with {late} timeouts", flush=True)
                await stage.expect(lambda: not any(player.paused for player in stage.players), "the pause never lifted")
                await stage.split_tables()
                await asyncio.sleep(rng.uniform(0.5, 1 if options.short else 4))
        await _finish(stage)
        await deaf
        for task in playing:
            task.cancel()
    return resumptions, stage.complaints


async def _finish(stage):
    """Staked games are played out quickly. A bot cannot be hurried, so its opponent resigns."""
    for table in stage.tables:
        for player in table:
            player.wants_more, player.thinking, player.resigns = False, (0.02, 0.06), len(table) == 1

    def progress():
        return [player.progress for player in stage.players]

    deadline, before, moved_at = time.monotonic() + FINISHING_SECONDS, None, 0
    while (now := time.monotonic()) < deadline:
        if progress() != before:
            before, moved_at = progress(), now
        # A rematch may still be on its way when the last game ends.
        if now - moved_at > (3 if all(player.over for player in stage.players) else STALLED_SECONDS):
            return
        await asyncio.sleep(0.1)
