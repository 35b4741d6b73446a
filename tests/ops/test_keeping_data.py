"""Backups, and the move from SQLite to PostgreSQL, by the commands that docs/operating.md gives."""

import hashlib
import json
import secrets
import sqlite3
import subprocess
from contextlib import closing
from urllib.parse import urlsplit

import psycopg
import pytest
from django.apps import apps
from django.conf import settings
from django.db import IntegrityError, transaction

from accounts.coins.models import Entry
from accounts.sessions import signed_in
from games.members import audit, removal
from games.moderation import staff
from games.ops.backups import CannotCopy, back_up
from games.table.models import Game
from tests.rig.elsewhere import call, manage
from tests.rig.services import postgres_tool
from tests.rig.sites import environment
from tests.rig.tables import make_moves, person, play_out, session_cookie, start_game


def fill():
    anna = person("Анна")
    staff.appoint(person(), coins=False)
    play_out(start_game([anna, person(), person()], stake=25))
    live = start_game([person(), person()], stake=10, hands="7H KC | 7S 9H")
    make_moves(live, "0 attack 7H")
    gone = person()
    site = {"live": live.pk, "cookie": session_cookie(anna), "anna": anna.pk, "gone": gone.pk}
    removal.delete_account(gone)
    return site | {"rows": rows()}


def rows():
    """A digest of each table."""

    def digest(model):
        found = [sorted(map(_plain, row.items())) for row in model.objects.values()]
        return hashlib.sha256(repr(sorted(found)).encode()).hexdigest()

    return {model._meta.label: digest(model) for model in apps.get_models(include_auto_created=True)}


def _plain(column):
    name, value = column  # PostgreSQL keeps a JSON object's keys in an order of its own
    return name, json.dumps(value, sort_keys=True, default=str)


def carry_on(site):
    """Asserts that this database is that site, and that it works."""
    assert rows() == site["rows"]
    assert signed_in([site["cookie"]]) == {site["cookie"]: site["anna"]}
    play_out(Game.objects.get(pk=site["live"]))
    newcomer = person()
    assert newcomer.pk > site["gone"]
    play_out(start_game([newcomer, person()], stake=10))
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        Entry.objects.update(reason="edited")
    return audit.run().faults


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("embedded")
    assert manage(environment(folder), "migrate").returncode == 0
    return folder, call(environment(folder), fill)


@pytest.fixture
def new_database():
    names = []
    with psycopg.connect(settings.DATABASE_URL, autocommit=True) as server:

        def create():
            names.append(f"test_durak_{secrets.token_hex(6)}")
            server.execute(f"CREATE DATABASE {names[-1]}")
            return urlsplit(settings.DATABASE_URL)._replace(path=names[-1]).geturl()

        yield create
        for name in names:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_a_backup_taken_during_a_write_is_a_whole_site_and_is_never_overwritten(embedded, tmp_path):
    folder, site = embedded
    with closing(sqlite3.connect(folder / "durak.sqlite3")) as writer:
        writer.execute("DELETE FROM table_step")  # not committed
        assert manage(environment(folder), "backup", tmp_path / "copy").returncode == 0
    assert call(environment(tmp_path / "copy"), carry_on, site) == []
    with pytest.raises(CannotCopy, match="exists"):
        back_up(folder, tmp_path / "copy")


def test_a_backup_of_nothing_or_of_a_damaged_file_leaves_no_folder(tmp_path):
    with pytest.raises(CannotCopy, match=r"no durak\.sqlite3"):
        back_up(tmp_path, tmp_path / "copy")
    (tmp_path / "durak.sqlite3").write_text("not a database" * 100)
    with pytest.raises(CannotCopy, match="No backup was made"):
        back_up(tmp_path, tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


@pytest.mark.postgres
def test_a_site_moves_to_postgresql_and_survives_dump_and_restore(embedded, new_database, tmp_path):
    folder, site = embedded
    moved, restored = (
        environment(tmp_path, DATABASE_URL=new_database(), REDIS_URL=settings.REDIS_URL)
        | {"DURAK_SECRET_KEY": (folder / "secret-key").read_text()}
        for _ in range(2)
    )
    assert "different versions" in manage(moved, "move_in", folder).stderr
    assert manage(moved, "migrate").returncode == 0
    done = manage(moved, "move_in", folder)
    assert done.returncode == 0, done.stderr
    assert "already has users" in manage(moved, "move_in", folder).stderr

    dump = subprocess.check_output([postgres_tool("pg_dump"), "-Fc", moved["DATABASE_URL"]])
    restore = [postgres_tool("pg_restore"), "--single-transaction", "-d", restored["DATABASE_URL"]]
    subprocess.run(restore, input=dump, check=True)
    assert call(restored, carry_on, site) == []
