"""Every socket route and probe of the running site, tried by each kind of person against who_may_do_what.py."""

from contextlib import closing

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from durak_site import routing
from games.lobby import seating
from games.ops import probes
from games.table.loading import load
from tests.access.scenes import Scenes
from tests.access.who_may_do_what import PEOPLE, PLAYER, PROBES, SOCKETS
from tests.rig.moderation import said
from tests.rig.processes import eventually
from tests.rig.seat_socket import PATIENCE, SeatSocket
from tests.rig.tables import person


def test_every_socket_route_and_probe_has_a_row_in_the_table():
    assert {str(route.pattern) for route in routing.routes} == set(SOCKETS)
    assert set(probes.PROBES) == set(PROBES)


@pytest.fixture
def scenes(site):
    return Scenes()


def headers(cookie):
    return {"Cookie": f"sessionid={cookie}"} if cookie else {}


def first_push(site, path, cookie):
    """None if the socket is refused."""
    address = f"{site.url.replace('http', 'ws', 1)}/{path}"
    try:
        with connect(address, origin=site.url, additional_headers=headers(cookie), proxy=None) as socket:
            return socket.recv(PATIENCE)
    except InvalidStatus:
        return None


def those_who(scenes, can):
    # The player goes last, as their move changes the game.
    return {who for who in sorted(PEOPLE, key=PLAYER.__eq__) if can(scenes.cookies[who])}


def test_a_rooms_socket_gives_each_person_what_the_table_says(site, scenes):
    def sight(room, cookie):
        with closing(SeatSocket(site.url, room, cookie)) as socket:
            socket.send("nonsense")
            socket.next_refusal()  # by then, everything that they are shown has come
            return "".join(socket.received)

    def moves(cookie):
        with closing(SeatSocket(site.url, public.room, cookie)) as socket:
            socket.send("take")
            socket.wait_for(lambda seat: seat.refusals or seat.version > 1)
        return load(public.pk).version > 1

    public = scenes.live()
    found = {
        "watch a public game": those_who(scenes, lambda cookie: "data-game=" in sight(public.room, cookie)),
        "see a hand": those_who(scenes, lambda cookie: 'data-card="8D"' in sight(public.room, cookie)),
        "move": those_who(scenes, moves),
    }
    seating.leave(public.room, scenes.player)
    private = scenes.live(private=True).room
    said(private, scenes.partner, "Overheard")
    found |= {
        "watch a private game": those_who(scenes, lambda cookie: "data-game=" in sight(private, cookie)),
        "read a private chat": those_who(scenes, lambda cookie: "Overheard" in sight(private, cookie)),
    }
    assert found == SOCKETS["ws/room/<slug:code>/"]


def test_the_other_sockets_and_the_probes_give_each_person_what_the_table_says(site, scenes):
    def lists(room):
        return lambda cookie: room.code in first_push(site, "ws/lobby/?seats=5", cookie)

    def answers(path):
        return lambda cookie: (
            httpx.get(site.url + path, headers=headers(cookie), trust_env=False).status_code in (200, 503)
        )

    private, public = (
        seating.open_room(scenes.player, size=5, private=True),
        seating.open_room(host := person(), size=5),
    )
    eventually(lambda: lists(public)(None))
    lobby = {
        "list public tables": those_who(scenes, lists(public)),
        "list private tables": those_who(scenes, lists(private)),
    }
    seating.leave(public, host)
    assert lobby == SOCKETS["ws/lobby/"]
    elsewhere = those_who(scenes, lambda cookie: first_push(site, "ws/elsewhere/", cookie) is not None)
    assert {"open any other address": elsewhere} == SOCKETS[""]
    assert {path: those_who(scenes, answers(path)) for path in PROBES} == PROBES
