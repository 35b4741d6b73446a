"""Migration operations for rules that the database enforces, written once for SQLite and PostgreSQL.

SQLite drops a table's triggers when a migration rebuilds the table, so such a migration must add them again.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.apps.registry import Apps
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations import RunPython


class Refuse(NamedTuple):
    """A step of a trigger that raises IntegrityError."""

    message: str
    when: str = "TRUE"


def trigger(name: str, event: str, table: str, steps: Sequence[str | Refuse]) -> RunPython:
    def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
        head = f"CREATE TRIGGER {name} AFTER {event} ON {table} FOR EACH ROW"
        if editor.connection.vendor == "sqlite":
            editor.execute(f"{head} BEGIN {_body(steps, SQLITE_REFUSAL)} END", None)
        else:
            body = f"BEGIN {_body(steps, POSTGRES_REFUSAL)} RETURN NULL; END"
            editor.execute(f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$", None)
            editor.execute(f"{head} EXECUTE FUNCTION {name}()", None)

    def drop(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
        sqlite = editor.connection.vendor == "sqlite"
        editor.execute(f"DROP TRIGGER {name}" if sqlite else f"DROP FUNCTION {name} CASCADE", None)

    return RunPython(create, drop)


def append_only(table: str) -> list[RunPython]:
    refusal = [Refuse(f"{table} is append-only")]
    return [trigger(f"{table}_no_{event.lower()}", event, table, refusal) for event in ("UPDATE", "DELETE")]


SQLITE_REFUSAL = "SELECT RAISE(ABORT, '{message}') WHERE {when}"
POSTGRES_REFUSAL = "IF {when} THEN RAISE integrity_constraint_violation USING MESSAGE = '{message}'; END IF"


def _body(steps: Sequence[str | Refuse], refusal: str) -> str:
    return " ".join(f"{refusal.format(**step._asdict()) if isinstance(step, Refuse) else step};" for step in steps)
