from typing import Any

from django.core.management.commands import flush
from django.db import connections, transaction


class Command(flush.Command):
    """SQLite has no TRUNCATE, so Django empties it by DELETE, which the append-only triggers would refuse."""

    def handle(self, **options: Any) -> None:
        connection = connections[options["database"]]
        if connection.vendor != "sqlite":
            super().handle(**options)
            return
        with transaction.atomic(using=connection.alias), connection.cursor() as cursor:
            triggers = cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
            for name, _definition in triggers:
                cursor.execute(f"DROP TRIGGER {name}")
            super().handle(**options)
            for _name, definition in triggers:
                cursor.execute(definition)
