"""A room's socket as a page uses it, with no browser."""

import json
import re
import time

from websockets.sync.client import connect

PATIENCE = 30


class Sight:
    """What a page would show, after each push in turn."""

    def __init__(self):
        self.refusals = []
        self.game = self.version = None
        self.hand, self.moves, self.cheats, self.over = [], [], [], False

    def note(self, html):
        if found := re.search(r'data-game="(\d+)"', html):
            self.game = int(found[1])
        if found := re.search(r'id="turn" data-version="(\d+)"', html):
            self.version = int(found[1])
        if found := re.search(r'<div id="hand">(.*?)</div>', html):
            self.hand = re.findall(r'data-card="(\w+)"', found[1])
        if found := re.search(r'<i id="moves"(?: data-cheats="(.*?)")?>(.*?)</i>', html):
            self.cheats, self.moves = ([move for move in (part or "").split(",") if move] for part in found.groups())
        if found := re.search(r'<div id="result"[^>]*>(</div>)?', html):
            self.over = not found[1]
        if found := re.search(r'<p id="refusal"[^>]*>([^<]+)</p>', html):
            self.refusals.append(found[1])


class SeatSocket(Sight):
    def __init__(self, url, room, cookie=None, *, origin=None, language="en"):
        super().__init__()
        address = f"{url.replace('http', 'ws', 1)}/ws/room/{room.code}/?language={language}"
        headers = {"Cookie": f"sessionid={cookie}"} if cookie else {}
        self.socket = connect(address, origin=origin or url, additional_headers=headers, proxy=None, max_queue=None)
        self.socket.__enter__()
        self.received = []
        self.read()

    def read(self, seconds=PATIENCE):
        """The next push. Heartbeats are answered on the way."""
        deadline = time.monotonic() + seconds
        while (html := self.socket.recv(max(0, deadline - time.monotonic()))).startswith("beat "):
            self.socket.send(json.dumps({"beat": html[5:]}))
        self.received.append(html)
        self.note(html)
        return html

    def wait_for(self, condition, seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        while not condition(self):
            self.read(deadline - time.monotonic())

    def wait_for_version(self, version, seconds=PATIENCE):
        self.wait_for(lambda seat: seat.version is not None and seat.version >= version, seconds)

    def send(self, move, **fields):
        self.socket.send(json.dumps({"game": self.game, "version": self.version, "move": move} | fields))

    def play(self, move, **fields):
        """Make a move that must be accepted."""
        version, refused = self.version, len(self.refusals)
        self.send(move, **fields)
        self.wait_for(lambda seat: seat.version > version or len(seat.refusals) > refused)
        assert self.refusals[refused:] == []

    def next_refusal(self):
        refused = len(self.refusals)
        self.wait_for(lambda seat: len(seat.refusals) > refused)
        return self.refusals[-1]

    def close(self):
        self.socket.close()
