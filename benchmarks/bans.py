"""How long a ban takes to reach a player's sockets in every process."""

import random
import time
from contextlib import suppress
from typing import Any

from websockets.exceptions import ConnectionClosed

from benchmarks.stage import production
from tests.rig.seat_socket import SeatSocket

BANS = 12


def bans() -> dict[str, Any]:
    """Two Daphne processes with 100 tables; each banned player has a tab on both."""
    with production(webs=2) as stage:
        from accounts import sanctions
        from benchmarks.tables import seat_players
        from games.lobby.seating import open_room
        from tests.rig.tables import person, session_cookie

        seat_players(stage, 100)
        delays = []
        for _ in range(BANS):
            user = person()
            room, cookie = open_room(user), session_cookie(user)
            tabs = [SeatSocket(url, room, cookie) for url in stage.site.urls]
            time.sleep(random.uniform(0, 2))  # anywhere between two ticks
            began = time.perf_counter()
            sanctions.impose(user, sanctions.Kind.BAN, "A measurement")
            for tab in tabs:
                with suppress(ConnectionClosed):
                    tab.wait_for(lambda _: False)
            delays.append(time.perf_counter() - began)
    return {"bans": BANS, "longest_s": round(max(delays), 2)}
