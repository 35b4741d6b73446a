"""What goes wrong. Each fault returns at the moment when whatever it took away is back."""

import asyncio
import json
import select
from contextlib import suppress
from functools import partial

import psutil

from games.live.sockets import Close
from tests.faults.players import BROKEN, open_socket
from tests.faults.stage import until

FLOOD_MESSAGES = 5000
TWO_CLOCKS = 35  # seconds: long enough to forfeit at the full run's tables


def schedule(stage, rng, *, short):
    """Named faults, in the seed's order."""
    site = stage.site

    def seconds():
        return 0.5 if short else rng.uniform(1, 8)

    faults = {f"kill web{number}": partial(kill, [web], seconds()) for number, web in enumerate(site.webs, 1)}
    for name in ["clocks", "beat"] if short else ["clocks", "bots", "beat"]:
        faults[f"kill {name}"] = partial(kill, [site.celery[name]], seconds())
    faults |= {
        "kill redis": partial(kill, [stage.services.redis], seconds()),
        "crash postgres": partial(crash_postgres, stage, seconds()),
        "upgrade": partial(upgrade, site.webs),
        "flood": partial(flood, stage),
    }
    if not short:
        faults |= {
            "hang postgres": partial(hang_postgres, stage, 20),
            "hang redis": partial(hang, stage.services.redis, partial(asyncio.sleep, 12)),
            "kill redis for long": partial(kill, [stage.services.redis], TWO_CLOCKS),
            "crash postgres for long": partial(crash_postgres, stage, TWO_CLOCKS),
            "kill every web process for long": partial(kill_in_mid_thought, stage, TWO_CLOCKS),
        }
    return rng.sample(sorted(faults.items()), len(faults))


async def kill(programs, seconds):
    for program in programs:
        program.kill()
    await asyncio.sleep(seconds)
    await asyncio.gather(*(asyncio.to_thread(program.start) for program in programs))


async def kill_in_mid_thought(stage, seconds):
    """Every web process, with clocks that will run out before the sweep can tell that there is an outage."""
    usual = stage.players[0].thinking
    for thinking, lasting in [((2, 3), 5), (usual, 0)]:
        for player in stage.players:
            player.thinking = thinking
        await asyncio.sleep(lasting)
    await kill(stage.site.webs, seconds)


async def upgrade(webs):
    for web in webs:
        await asyncio.to_thread(web.stop)
        await asyncio.to_thread(web.start)


async def crash_postgres(stage, seconds):
    family = _signal_family(stage.services.postgres, psutil.Process.suspend)
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    stage.services.postgres.process.wait()
    await _without_database(stage, seconds)
    await asyncio.to_thread(stage.services.postgres.start)


async def hang_postgres(stage, seconds):
    await hang(stage.services.postgres, partial(_without_database, stage, seconds))


async def hang(program, meanwhile):
    family = _signal_family(program, psutil.Process.suspend)
    try:
        await meanwhile()
    finally:
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def _signal_family(program, send):
    """Each of PostgreSQL's processes leads a group of its own. The parent goes first, so that it starts no more."""
    parent = psutil.Process(program.pid)
    send(parent)
    children = parent.children(recursive=True)
    for child in children:
        with suppress(psutil.NoSuchProcess):
            send(child)
    return [parent, *children]


async def _without_database(stage, seconds):
    told = set()

    def everyone_told():
        told.update(player for player in stage.players if player.paused)
        return len(told) == len(stage.players)

    outage = asyncio.create_task(asyncio.sleep(seconds))
    await stage.expect(everyone_told, "not every player was told that the game is paused")
    before = [player.progress for player in stage.players]
    await outage
    if [player.progress for player in stage.players] != before:
        stage.complaints.append("a move was shown while the database was away")


async def flood(stage):
    """From a seat's second tab, so that each message is judged for as long as the limit lets it be."""
    player = stage.players[0]
    message = json.dumps({"game": player.game, "version": 0, "move": "cover 6C AC"})
    async with open_socket(player.urls[0], player.code, player.cookie, max_queue=None) as socket:
        await socket.recv()
        with suppress(*BROKEN):
            for _ in range(FLOOD_MESSAGES):
                await socket.send(message)
        await stage.expect(lambda: socket.close_code == Close.RECONNECT, "a flooding client was not dropped")


async def never_read(stage):
    """Returns once a web process has dropped it by choice, rather than by dying."""
    web, url = stage.site.webs[0], stage.site.urls[0]
    while True:
        process = web.process
        with suppress(*BROKEN):
            socket = await open_socket(url, stage.players[0].code)
            await socket.recv()
            socket.transport.pause_reading()
            reset = select.poll()
            reset.register(socket.transport.get_extra_info("socket"), select.POLLRDHUP)
            hung_up = await until(partial(reset.poll, 0))
            socket.transport.abort()
            if not hung_up:
                stage.complaints.append("a client that never reads was not dropped")
                return
            await asyncio.sleep(1)
            if process.poll() is None:
                return
        await asyncio.sleep(0.5)
