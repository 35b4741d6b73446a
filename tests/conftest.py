"""Tests of functions and pages use pytest-django's `db`. Tests of a running site use `site`, and come last."""

import asyncio
import os
import shutil
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect, sync_playwright

from accounts import limits
from games.live.hub import hub
from tests.rig.seat_socket import SeatSocket
from tests.rig.sites import Cluster, EmbeddedSite
from tests.rig.tables import session_cookie

# The headless shell is Chromium without its windows, and takes a third less time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("seeded")
expect.set_options(timeout=20_000)
# Playwright keeps an event loop on the tests' thread, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if item.get_closest_marker("postgres") and settings.EMBEDDED:
            item.add_marker(pytest.mark.skip(reason="needs PostgreSQL and Redis: set DATABASE_URL and REDIS_URL"))
    yield
    # A running site would trip over other tests' flushes.
    items.sort(key=lambda item: bool({"live_db", "browser"} & set(item.fixturenames)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped, with --no-skips: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def fresh_limits():
    limits.forget_all()
    cache.clear()


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker, django_db_modify_db_settings):
    """Unlike pytest-django's own, it makes the database also when only live tests are selected."""
    with django_db_blocker.unblock():
        original = connection.settings_dict["NAME"]
        connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    yield
    with django_db_blocker.unblock():
        if connection.vendor == "postgresql":  # a killed server's backend may not have noticed yet
            others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
            connection.cursor().execute(f"SELECT pg_terminate_backend(pid) {others}")
        connection.creation.destroy_test_db(original, verbosity=0)


@pytest.fixture(scope="session")
def live_db(django_db_setup, django_db_blocker):
    """The test database, really committing and never emptied, for tests that share it with a server."""
    hub.loop = asyncio.new_event_loop()  # to send news from, as this thread's loop is Playwright's
    threading.Thread(target=hub.loop.run_forever, daemon=True).start()
    with django_db_blocker.unblock():
        yield


@pytest.fixture(scope="session")
def site(live_db):
    """The site on the test database: `manage.py serve`, or with DATABASE_URL two Daphnes, workers and beat."""
    loose = {"DURAK_RATE_LIMIT_FACTOR": "100"}
    if settings.EMBEDDED:
        running = EmbeddedSite(settings.DATA_DIR, **loose)
    else:
        database_url = urlsplit(settings.DATABASE_URL)._replace(path=connection.settings_dict["NAME"]).geturl()
        running = Cluster(settings.DATA_DIR, database_url, settings.REDIS_URL, **loose)
    with running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
def join(site):
    """`join(room, user)` opens the room's socket; on PostgreSQL, each call uses the other Daphne process."""
    sockets = []

    def open_socket(room, user=None, **options):
        url = site.urls[len(sockets) % len(site.urls)]
        sockets.append(SeatSocket(url, room, user and session_cookie(user), **options))
        return sockets[-1]

    yield open_socket
    for socket in sockets:
        socket.close()


@pytest.fixture(scope="session")
def browser():
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if chromium is None:
        pytest.skip("needs a browser: put chromium on PATH")
    with sync_playwright() as playwright:
        # friends.localhost would count as a secure origin, and friends.test does not.
        rules = "--host-resolver-rules=MAP *.test 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[rules, "--no-proxy-server", "--disable-gpu"])


@pytest.fixture
def visit(browser, site):
    """`visit(path, user, **context_options)` gives a page in a browser of its own. A script error fails the test."""
    contexts, errors = [], []

    def open_page(path="/", user=None, **options):
        url = site.urls[len(contexts) % len(site.urls)]
        context = browser.new_context(**{"base_url": url, "viewport": {"width": 1366, "height": 768}} | options)
        contexts.append(context)
        if user:
            context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(user), "url": url}])
        context.on("weberror", lambda event: errors.append(event.error))
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            with suppress(PlaywrightError):  # closing a page in mid-navigation can hang Playwright
                page.goto("about:blank", timeout=5000)
        context.close()
    assert errors == []
