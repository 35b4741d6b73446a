"""The public tables, as the lobby, the home page and quick match see them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.lobby.filters import Filter, traits
from games.lobby.models import Room, Seat, Status
from games.lobby.snapshot import SITTER_COLUMNS, Sitter, Terms
from games.rules.settings import Rules

ROOM_COLUMNS = ("room", "room__code", "room__status", "room__rules")
TERMS_COLUMNS = tuple(f"room__{name}" for name in Terms._fields[1:])


class Listed(NamedTuple):
    """Only what a row shows, so that two are equal unless the row must be redrawn."""

    id: int
    code: str
    playing: bool
    terms: Terms
    traits: Filter
    names: tuple[str, ...]  # the host first
    bots: int

    @property
    def taken(self) -> int:
        return len(self.names) + self.bots


class Selection(NamedTuple):
    """The rows on one screen, and how many more did not fit."""

    waiting: tuple[Listed, ...] = ()
    playing: tuple[Listed, ...] = ()
    more_waiting: int = 0
    more_playing: int = 0


class Catalogue:
    """Remembers each public room by version, and reads again only those that changed."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, str, int], Listed | None] = {}

    def current(self) -> list[Listed]:
        """The oldest first: they have waited longest, and new rows then appear below a finger, not under it."""
        rooms = Room.objects.filter(status__in=[Status.WAITING, Status.PLAYING], private=False)
        versions = sorted(rooms.values_list("pk", "code", "version"))
        known = self._known  # replaced whole, never edited, as several threads share it
        fresh = _read([key[0] for key in versions if key not in known])
        self._known = known = {key: known[key] if key in known else fresh.get(key[0]) for key in versions}
        return [listed for listed in known.values() if listed]


catalogue = Catalogue()


def _read(room_ids: list[int]) -> dict[int, Listed]:
    seats = Seat.objects.filter(room__in=room_ids).order_by("pk")
    rooms, sitters = {}, defaultdict(list)
    for row in seats.values_list(*SITTER_COLUMNS, *ROOM_COLUMNS, *TERMS_COLUMNS):
        room_id, *rooms[room_id] = row[len(SITTER_COLUMNS) :]
        sitters[room_id].append(Sitter._make(row[: len(SITTER_COLUMNS)]))
    listed = {}
    for room_id, (code, status, rules, *rest) in rooms.items():
        terms, party = Terms(Rules(**rules), *rest), sitters[room_id]
        names = tuple(sitter.name for sitter in party if sitter.name)
        playing = status == Status.PLAYING
        # A game alone against bots has no clock, and may be standing still for a day.
        if len(names) > 1 if playing else _wants_players(terms, party):
            listed[room_id] = Listed(room_id, code, playing, terms, traits(terms), names, len(party) - len(names))
    return listed


def _wants_players(terms: Terms, party: list[Sitter]) -> bool:
    return len(party) < terms.size and any(sitter.name and sitter.agreed and not sitter.away for sitter in party)


def select(tables: Sequence[Listed], wanted: Filter, most: int) -> Selection:
    fitting = [listed for listed in tables if wanted <= listed.traits]
    waiting = [listed for listed in fitting if not listed.playing]
    playing = [listed for listed in fitting if listed.playing]
    return Selection(tuple(waiting[:most]), tuple(playing[:most]), len(waiting[most:]), len(playing[most:]))
