"""Requests to the running site, one at a time, as a browser sends them."""

from contextlib import closing
from functools import partial
from itertools import count
from typing import Any

import httpx
from django.conf import settings
from django.urls import reverse

from accounts.models import User
from benchmarks.pages import chores
from benchmarks.pages.population import populate
from benchmarks.pages.stopwatch import Timing, timed
from benchmarks.stage import Stage
from games.history.models import Review
from games.table.loading import load
from games.table.models import Game
from games.table.turns import default_move, first_awaited
from tests.rig.processes import eventually
from tests.rig.rooms import attended_room
from tests.rig.seat_socket import SeatSocket
from tests.rig.tables import make_moves, person, session_cookie, start_game
from tests.rig.tour import Stop, stop, tour

TIMES = 15
CSRF_TOKEN = "a" * 32
PASSWORD = "six of trumps"


def everything(stage: Stage, size: int) -> dict[str, Timing]:
    stage.site.beat.stop()  # its tasks are timed one by one instead
    regular, recluse, originals = populate(size)
    stops = tour(regular, seats=4, lines=40)
    stops["profile_of_private_games"] = stop(None, "history:profile", recluse.username)
    longest = max(originals, key=lambda game: game.steps.count())
    stops["replay_steps_longest"] = stop(longest.players.earliest("seat").user, "history:moments", longest.pk)
    server = [pid for pids in stage.load.counted.values() for pid in pids if pid != stage.site.beat.pid]
    browser = Browser(stage.site.url, server)
    return {
        **{name: browser.opening(page) for name, page in stops.items()},
        "chat_line": browser.chatting(),
        "password_check": browser.logging_in(),
        "hint": browser.asking_for_hints(),
        "review": browser.asking_for_reviews(originals[:3]),
        **dict(chores.periodic(regular)),
        **dict(chores.commands(stage.site, originals)),
    }


class Browser:
    def __init__(self, url: str, server: list[int]) -> None:
        self.url, self.server = url, server
        self.client = httpx.Client(base_url=url, trust_env=False, timeout=60)

    def _send(self, method: str, path: str, expected: int, session: str = "", **fields: Any) -> None:
        cookies = f"{settings.CSRF_COOKIE_NAME}={CSRF_TOKEN}; {settings.SESSION_COOKIE_NAME}={session}"
        headers = {"Cookie": cookies} | ({"X-CSRFToken": CSRF_TOKEN, "HX-Request": "true"} if method == "POST" else {})
        response = self.client.request(method, path, headers=headers, data=fields)
        if response.status_code != expected:
            raise RuntimeError(f"{path} answered {response.status_code}: {response.text:.300}")

    def opening(self, page: Stop) -> Timing:
        get = partial(self._send, "GET", page.path, 200, session_cookie(page.viewer) if page.viewer else "")
        get()  # compiles its templates
        return timed(get, self.server, TIMES)

    def chatting(self) -> Timing:
        room, host = attended_room(1)
        say = partial(self._send, "POST", reverse("lobby:say", args=[room.code]), 204, session_cookie(host))
        numbers = count()
        return timed(lambda: say(text=f"Line {next(numbers)}"), self.server, TIMES)

    def logging_in(self) -> Timing:
        user = person()
        user.set_password(PASSWORD)
        user.save()
        log_in = partial(self._send, "POST", reverse("account_login"), 302, login=user.username, password=PASSWORD)
        return timed(log_in, self.server, 3)

    def asking_for_hints(self) -> Timing:
        """From the request to the advice on the socket, at each turn of a game's opening."""
        people = [person(), person()]
        game = start_game(people, mentor=True)
        sessions = [session_cookie(user) for user in people]
        state = load(game.pk)

        def move_on() -> None:
            nonlocal state
            state = make_moves(game, str(default_move(state, first_awaited(state))))

        def ask() -> None:
            seat = people.index(User(pk=state.setup.sitters[first_awaited(state)].user_id))
            self._send("POST", reverse("table:hint", args=[game.pk]), 204, sessions[seat])
            advice = f'id="hint" hx-swap-oob="true" data-version="{state.version}"'
            sockets[seat].wait_for(lambda socket: advice in socket.received[-1])

        with (
            closing(SeatSocket(self.url, game.room, sessions[0])) as one,
            closing(SeatSocket(self.url, game.room, sessions[1])) as other,
        ):
            sockets = one, other
            ask()  # loads the Mentor
            return timed(ask, self.server, TIMES, first=move_on)

    def asking_for_reviews(self, games: list[Game]) -> Timing:
        """From the request until the whole game has been judged."""
        players = [game.players.earliest("seat") for game in games]
        waiting = [(player, session_cookie(player.user)) for player in players]

        def ask() -> None:
            player, session = waiting.pop()
            self._send("POST", reverse("history:review", args=[player.game_id]), 200, session)
            eventually(lambda: Review.objects.get(player=player).finished, seconds=120)

        return timed(ask, self.server, len(games))
