"""Checking the books from scratch. Each check is one statement, so it sees one moment and play need not pause."""

from collections.abc import Iterator

from django.db import connection
from django.db.models import F, Max, Sum, Window
from django.db.models.functions import Lag

from accounts.coins.models import Entry, Pot, Wallet

MOST_FAULTS = 20  # of each kind


def faults() -> Iterator[str]:
    previous = Window(Lag("balance", default=0), partition_by="wallet_id", order_by="pk")
    entries = Entry.objects.annotate(expected=previous + F("amount")).exclude(balance=F("expected"))
    for entry, wallet, balance, expected in entries.values_list("pk", "wallet_id", "balance", "expected")[:MOST_FAULTS]:
        yield f"Entry {entry} leaves wallet {wallet} with {balance} coins, but its amount leads to {expected}."

    total = Sum("entries__amount", default=0)
    wallets = Wallet.objects.annotate(total=total, last=Max("entries")).exclude(balance=F("total"))
    for wallet, balance, coins, last in wallets.values_list("pk", "balance", "total", "last")[:MOST_FAULTS]:
        yield f"Wallet {wallet} holds {balance} coins, but its entries (the last is {last}) add up to {coins}."

    pots = Pot.objects.annotate(total=-total, last=Max("entries")).exclude(balance=F("total"))
    for game, balance, coins, last in pots.values_list("pk", "balance", "total", "last")[:MOST_FAULTS]:
        yield f"The pot of game {game} holds {balance} coins, but its entries (the last is {last}) add up to {coins}."

    if drift := coin_drift():
        yield f"The wallets, the pots and the bank add up to {drift:+}, not to zero."


def coin_drift() -> int:
    """All wallets and pots, less what the bank has paid out."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT (SELECT COALESCE(SUM(balance), 0) FROM coins_wallet)"
            " + (SELECT COALESCE(SUM(balance), 0) FROM coins_pot)"
            " - (SELECT COALESCE(SUM(amount), 0) FROM coins_entry WHERE pot_id IS NULL)"
        )
        return int(cursor.fetchone()[0])
