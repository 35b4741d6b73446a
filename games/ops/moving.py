"""Moving the one-process site's database into PostgreSQL: every row as it is, or nothing."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db import Error as DatabaseError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model, QuerySet
from django.db.utils import ConnectionHandler

from accounts.models import User
from games.ops.backups import CannotCopy, database_in

SOURCE = "embedded"


def move_in(data_dir: Path) -> int:
    """Returns the number of rows copied. The SQLite file is only read."""
    # In their apps' order, which puts wallets and pots before the entries whose triggers check them.
    models = [
        model for model in apps.get_models(include_auto_created=True) if model._meta.managed and not model._meta.proxy
    ]
    try:
        with _opened(database_in(data_dir)) as source, transaction.atomic(using=SOURCE), transaction.atomic():
            _require_fit(source)
            # Migrations have made rows of their own, such as permissions, under other ids.
            connection.ops.execute_sql_flush(
                connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models])
            )
            copied = sum(_copy(model) for model in models)
            _continue_ids(source, models)
    except DatabaseError as error:
        raise CannotCopy(f"Nothing was copied: {error}") from None
    return copied


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}
    connections[SOURCE] = ConnectionHandler({DEFAULT_DB_ALIAS: {}, SOURCE: described})[SOURCE]
    with closing(connections[SOURCE]) as source:
        yield source
    del connections[SOURCE]


def _require_fit(source: BaseDatabaseWrapper) -> None:
    if (
        MigrationRecorder(source).applied_migrations().keys()
        != MigrationRecorder(connection).applied_migrations().keys()
    ):
        raise CannotCopy("The two databases are at different versions. Run `manage.py prepare` on each, then retry.")
    if User.objects.exists():
        raise CannotCopy("The PostgreSQL database already has users. Move into an empty one.")


def _copy(model: type[Model]) -> int:
    # COPY, because saving a model would stamp its times afresh and send signals.
    fields, quote = model._meta.local_concrete_fields, connection.ops.quote_name
    rows = QuerySet[Model](model, using=SOURCE).order_by("pk").values_list(*(field.attname for field in fields))
    columns = ", ".join(quote(str(field.column)) for field in fields)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        with cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy:
            for row in rows.iterator():
                copy.write_row(
                    [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
                )
        return int(cursor.rowcount)


def _continue_ids(source: BaseDatabaseWrapper, models: list[type[Model]]) -> None:
    """From SQLite's own counters: the highest id still present would hand out a deleted player's id again."""
    with source.cursor() as cursor:
        cursor.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
        last_ids = dict(cursor.fetchall())
    with connection.cursor() as cursor:
        for meta in (model._meta for model in models):
            if meta.db_table in last_ids:
                values = [meta.db_table, meta.pk.column, last_ids[meta.db_table]]
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", values)
