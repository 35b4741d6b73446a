"""The lobby's socket on a real site."""

import json

import pytest
from websockets.sync.client import connect

from games.lobby import seating
from games.rules.settings import Rules
from tests.rig.rooms import attended_room
from tests.rig.tables import person

UNUSUAL = {"rules": Rules(deck=52, tricky=True), "clock": 60}


@pytest.fixture
def watcher(site):
    address = f"{site.url.replace('http', 'ws', 1)}/ws/lobby/?deck=52&tricky=yes&clock=60&seats=5"
    with connect(address, origin=site.url, proxy=None) as socket:
        yield socket


def hear(socket, wanted):
    """Everything pushed up to and including `wanted`."""
    heard = ""
    while wanted not in heard:
        if (message := socket.recv(20)).startswith("beat "):
            socket.send(json.dumps({"beat": message[5:]}))
        else:
            heard += message
    return heard


def test_a_watcher_is_sent_only_changes_to_tables_that_fit_its_filter(watcher):
    hear(watcher, 'id="waiting"')
    other, _ = attended_room(1, size=6, **UNUSUAL)
    room, host = attended_room(1, size=5, **UNUSUAL)
    assert other.code not in hear(watcher, room.code)

    guest = person("Boris")
    seating.sit(room, guest)
    assert hear(watcher, guest.username).count("hx-swap-oob") == 1
    seating.leave(room, guest)
    seating.leave(room, host)
    hear(watcher, f'<li id="waiting-{room.pk}" hx-swap-oob="delete">')


def test_a_malformed_message_is_refused_and_a_new_filter_is_still_taken(watcher):
    room, _ = attended_room(1, size=4, **UNUSUAL)
    watcher.send(json.dumps({"filter": ["seats"]}))
    assert room.code not in hear(watcher, "could not be understood")
    watcher.send(json.dumps({"filter": "seats=4&deck=52&clock=60"}))
    hear(watcher, room.code)
