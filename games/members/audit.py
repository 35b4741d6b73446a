"""The books must add up, and hold for the tables exactly what is staked at them."""

from collections.abc import Iterator

from django.db.models import BigIntegerField, Count, Exists, F, Max, OuterRef, Subquery
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

from accounts.coins import books
from accounts.coins.models import Entry, Pot
from games.members.models import Audit
from games.table.models import Game, Player


def run() -> Audit:
    faults = [*books.faults(), *_table_faults()]
    return Audit.objects.update_or_create(pk=1, defaults={"at": timezone.now(), "faults": faults})[0]


def _table_faults() -> Iterator[str]:
    live = Game.objects.filter(ended_at=None)
    orphans = Pot.objects.filter(~Exists(live.filter(pk=OuterRef("pk"))), balance__gt=0).annotate(last=Max("entries"))
    for game, coins, last in orphans.values_list("pk", "balance", "last")[: books.MOST_FAULTS]:
        yield f"Game {game} is not live, but {coins} coins are held for it (the last entry is {last})."

    held = Coalesce(
        Subquery(Pot.objects.filter(pk=OuterRef("pk")).values("balance")), 0, output_field=BigIntegerField()
    )
    games = live.annotate(held=held, staked=Count("players") * Cast("stake", BigIntegerField())).exclude(
        held=F("staked")
    )
    for game, coins, staked in games.values_list("pk", "held", "staked")[: books.MOST_FAULTS]:
        yield f"Game {game} is played for {staked} coins, but {coins} are held for it."

    paid = Entry.objects.filter(pot=OuterRef("game"), wallet__user=OuterRef("user"), amount=-OuterRef("game__stake"))
    unpaid = Player.objects.filter(~Exists(paid), game__ended_at=None, game__stake__gt=0)
    for game, seat in unpaid.values_list("game", "seat")[: books.MOST_FAULTS]:
        yield f"Seat {seat} of game {game} has no entry for its stake."
