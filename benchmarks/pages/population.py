"""A database of any size, copied in SQL from a few games that were really played."""

from pathlib import Path
from random import Random

from django.db import connection, transaction

from accounts import names
from accounts.models import User
from games.history import demo
from games.table.models import Game

ORIGINAL_GAMES = 18
FIRST_COPY = 1000  # the id of the first copied row in each table
PLAYERS_A_LIVE_TABLE = 200  # and as many for each room that waits


def populate(size: int) -> tuple[User, User, list[Game]]:
    """The busiest player, the one with the most private games, and the games that were copied."""
    rng = Random(0)
    list(demo.play(list(demo.enrol(4 * ORIGINAL_GAMES, rng)), ORIGINAL_GAMES, rng))
    originals = list(Game.objects.order_by("pk"))
    values = {
        "size": size,
        "live": max(1, size // PLAYERS_A_LIVE_TABLE),
        "first": FIRST_COPY,
        "skeleton": names.skeleton("Player"),
    }
    with connection.cursor() as cursor:
        with transaction.atomic():
            cursor.execute(Path(__file__).with_suffix(".sql").read_text(), values)
        regular, recluse = User.objects.filter(pk__gte=FIRST_COPY).order_by("pk")[:2]
        for user, name in ((regular, "Busy Beaver"), (recluse, "Shy Mole")):
            user.username = name
            user.save()
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")  # or the writing would go on while pages are timed
    return regular, recluse, originals
