"""A room's socket: moves come in, fragments go out."""

import time
from typing import Any

from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext_noop

from games.live.hub import hub
from games.live.sockets import LiveSocket
from games.ops.metrics import MOVE_SECONDS
from games.rules.moves import Refusal
from games.table import fragments
from games.table.intents import read_intent
from games.table.live_room import NOT_PLAYING, LiveRoom
from games.table.open_rooms import open_rooms
from games.table.refusals import SENTENCES

PAUSED = gettext_noop("The game is paused while the server recovers. Try again in a moment.")


class RoomSocket(LiveSocket):
    live: LiveRoom | None = None

    async def opened(self) -> None:
        live = self.live = open_rooms.enter(self.scope["url_route"]["kwargs"]["code"])
        # The page was drawn from the database, so an older copy must not replace it.
        await open_rooms.catch_up(live)
        if live.room is None:
            await self.dismiss()
            return
        await live.gallery.admit(self, live.room, live.state)
        if self.user_id in live.room.seated:
            await open_rooms.arrivals.submit(self.user_id)

    def closed(self) -> None:
        if live := self.live:
            self.live = None
            live.gallery.remove(self)
            open_rooms.exit(live)

    async def heard(self, message: dict[str, Any]) -> None:
        began, intent = time.perf_counter(), read_intent(message)
        if intent is None:
            refusal: str | None = SENTENCES[Refusal.MALFORMED]
        elif self.live is None or self.user_id is None:
            refusal = NOT_PLAYING
        elif hub.paused:
            refusal = PAUSED  # at once, or clicks would queue behind each other, and heartbeats behind them
        else:
            # Held open until the move is settled: a second copy of the room could put a rival step in its batch.
            live = open_rooms.enter(self.live.code)
            try:
                refusal = await live.play(self.user_id, intent)
            except (DatabaseError, TimeoutError):
                # The move may have been stored all the same; if so, the next tick shows it.
                await hub.set_paused(True)
                refusal = PAUSED
            finally:
                open_rooms.exit(live)
        if refusal:
            await self.refuse(refusal)
        else:
            MOVE_SECONDS.observe(time.perf_counter() - began)

    async def refuse(self, sentence: str) -> None:
        with translation.override(self.language):
            html = fragments.refusal(translation.gettext(sentence))
        await self.push(html)
