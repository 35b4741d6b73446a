"""Every URL, tried by each kind of person against who_may_do_what.py."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from accounts import limits
from games.table import tasks
from tests.access.scenes import Scenes
from tests.access.who_may_do_what import PEOPLE, ROWS

# Logging in, being seen and redrawing a room are not what a request was for.
INCIDENTAL = {"last_seen", "last_login", "version"}


def routes(patterns, namespace=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(
                pattern.url_patterns, f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            )
        else:
            yield namespace + (pattern.name or f"the nameless route {pattern.pattern}")


def test_every_url_has_a_row_in_the_table():
    assert set(routes(get_resolver().url_patterns)) == {row.route for rows in ROWS.values() for row in rows}


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def stored(only):
    with connection.cursor() as cursor:
        for model in [apps.get_model(only)] if only else apps.get_models(include_auto_created=True):
            if model._meta.model_name not in ("session", "permission", "contenttype"):
                columns = [f'"{field.column}"' for field in model._meta.concrete_fields if field.name not in INCIDENTAL]
                cursor.execute(f"SELECT {', '.join(columns)} FROM {model._meta.db_table} ORDER BY 1, 2")
                yield cursor.fetchall()


def turned_away(answer):
    doors = [reverse(name) for name in ("account_login", "account_signup", "admin:login")]
    return answer.status_code in (403, 404) or urlsplit(answer.get("Location", "")).path in doors


def may(row, client, url, fields, before):
    limits.forget_all()
    cache.clear()
    with undone():
        if row.proof in ("see", "reach"):
            answer = client.get(url, fields)
        else:
            answer = client.post(url, fields, headers={"HX-Request": "true"})
        assert answer.status_code < 400 or turned_away(answer), f"{url} answered {answer.status_code}"
        if row.proof == "change":
            return list(stored(row.model)) != before
    if row.proof == "see":
        return answer.status_code == 200 and row.shows in answer.text
    return not turned_away(answer)


@pytest.mark.parametrize("part", ROWS)
def test_each_person_may_do_what_the_table_says_and_no_more(db, settings, monkeypatch, part):
    settings.EMAIL_URL = "memorymail://"
    monkeypatch.setattr(tasks.give_hint, "apply_async", lambda *_, **__: None)  # its game is never committed
    scenes, client, surprises = Scenes(), Client(), []
    for row in ROWS[part]:
        with undone():
            url = reverse(row.route, args=row.scene(scenes))
            fields = {name: value(scenes) if callable(value) else value for name, value in row.fields.items()}
            url, before = f"{url}?{fields.pop('query', '')}", list(stored(row.model))
            for who in PEOPLE:
                client.cookies.clear()
                client.cookies[settings.SESSION_COOKIE_NAME] = scenes.cookies[who] or ""
                if (did := may(row, client, url, fields, before)) != (who in row.who):
                    surprises.append(f"{who} {'can' if did else 'cannot'} {row.proof} {row.route} {row.shows}")
    assert not surprises, "\n".join(surprises)
