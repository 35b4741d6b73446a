"""The two one-click ways to a game: against a bot, and against whoever is waiting."""

from contextlib import suppress

from django.db import transaction

from accounts.denial import Denied
from accounts.models import User
from games.bots import Level
from games.lobby.filters import Filter
from games.lobby.listing import catalogue
from games.lobby.models import STAKES, Room, Status
from games.lobby.seating import open_room, room_of, sit
from games.lobby.starting import agree, start
from games.rules.settings import MIN_SEATS, MODERN, Rules

TABLES_TO_TRY = 8
UNLESS_ASKED = {"stake": "free", "tricky": "no"}  # nobody is matched into these by surprise


def play_now(user: User) -> Room:
    """Cards in hand against a bot, or the table at which this player already sits."""
    if room := room_of(user):
        if room.game_id and not room.seats.exclude(user=None).exclude(user=user).exists():
            agree(room, user)  # deals the bots' rematch, if the last game is over
        return room
    with transaction.atomic():
        room = open_room(user, private=True)
        start(room, user, fill_with=Level.REGULAR)
    return room


def quick_match(user: User, wanted: Filter) -> Room:
    """Sits down at the fitting table that is closest to starting, or opens one."""
    mine = room_of(user)
    if mine and mine.status == Status.PLAYING:
        return mine
    asked = UNLESS_ASKED | dict(wanted)
    fitting = [table for table in catalogue.current() if not table.playing and table.traits.issuperset(asked.items())]
    staying = next((table for table in fitting if mine and table.id == mine.pk), None)
    if mine and staying and len(staying.names) > 1:
        return mine
    others = sorted((table for table in fitting if table != staying), key=lambda table: table.terms.size - table.taken)
    for table in others[:TABLES_TO_TRY]:
        with suppress(Denied):  # just filled, or not a table for this player
            room = Room.objects.get(pk=table.id)
            sit(room, user)
            return room
    if mine and staying:
        return mine
    return open_room(
        user,
        rules=Rules(
            int(asked.get("deck", MODERN.deck)), asked.get("transfer") == "yes", tricky=asked["tricky"] == "yes"
        ),
        size=int(asked.get("seats", MIN_SEATS)),
        stake=STAKES[1] if asked["stake"] == "coins" else 0,
        clock=int(asked.get("clock", 30)),
    )
