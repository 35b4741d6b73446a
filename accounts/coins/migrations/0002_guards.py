"""Entries are the only way to change a balance, and nothing changes an entry."""

from django.db import migrations

from accounts.triggers import Refuse, append_only, trigger


def last_balance(which: str) -> str:
    return f"COALESCE((SELECT balance FROM coins_entry WHERE {which} ORDER BY id DESC LIMIT 1), 0)"


def held_for(game: str) -> str:
    return f"(SELECT -COALESCE(SUM(amount), 0) FROM coins_entry WHERE pot_id = {game})"


class Migration(migrations.Migration):
    dependencies = [("coins", "0001_initial")]

    operations = [
        *append_only("coins_entry"),
        trigger(
            "coins_entry_posts",
            "INSERT",
            "coins_entry",
            [
                f"UPDATE coins_wallet SET balance = {last_balance('wallet_id = NEW.wallet_id')} WHERE id = NEW.wallet_id",
                f"UPDATE coins_pot SET balance = {held_for('NEW.pot_id')} WHERE game_id = NEW.pot_id",
                Refuse(
                    "an entry must continue the running balance",
                    f"NEW.balance <> NEW.amount + {last_balance('wallet_id = NEW.wallet_id AND id < NEW.id')}",
                ),
            ],
        ),
        trigger(
            "coins_wallet_follows_entries",
            "UPDATE OF balance",
            "coins_wallet",
            [Refuse("only an entry changes a wallet", f"NEW.balance <> {last_balance('wallet_id = NEW.id')}")],
        ),
        trigger(
            "coins_pot_follows_entries",
            "UPDATE OF balance",
            "coins_pot",
            [Refuse("only an entry changes a pot", f"NEW.balance <> {held_for('NEW.game_id')}")],
        ),
    ]
