"""The Compose file's commands behind the real Caddyfile, on services of their own that these tests may break."""

import re
import shutil
from contextlib import contextmanager

import httpx
import pytest
from websockets.sync.client import connect

from games.lobby import panels, snapshot
from games.lobby.models import LINE_LENGTH
from games.table.page import table_html
from tests.rig.deployment import COMPOSE, Deployment
from tests.rig.processes import ROOT, eventually
from tests.rig.seat_socket import Sight
from tests.rig.services import services
from tests.rig.tables import person, start_game

HEALTHY = {"database": True, "channel_layer": True, "clock_sweep": True}
PASSWORD = "seven of trumps 1234"


@pytest.fixture(scope="module")
def deployed():
    if not shutil.which("caddy"):
        pytest.skip("needs the proxy: put caddy on PATH")
    with services(durable=False) as started:
        site = Deployment(started.folder, started.database_url, started.redis_url, proxy=True)
        site.services = started
        with site.prepare():
            yield site
        assert "Traceback" not in site.output, site.output


@pytest.fixture
def visitor(deployed):
    options = {"verify": deployed.trust(), "headers": {"Origin": deployed.public_url}}
    with httpx.Client(base_url=deployed.public_url, trust_env=False, timeout=30, **options) as client:
        yield client


def post(visitor, path, headers=None, **fields):
    visitor.get("/accounts/login/")
    return visitor.post(path, data=fields | {"csrfmiddlewaretoken": visitor.cookies["csrftoken"]}, headers=headers)


@contextmanager
def without(program):
    program.kill()
    yield
    program.start()


def becomes(visitor, **changes):
    eventually(lambda: (answer := visitor.get("/healthz")).json() == HEALTHY | changes and answer)
    return visitor.get("/healthz").status_code


def test_only_the_proxy_is_published_and_the_image_has_what_it_copies():
    assert [name for name, service in COMPOSE["services"].items() if "ports" in service] == ["proxy"]
    for source in re.findall(r"^COPY (\S+)", (ROOT / "deploy/Dockerfile").read_text(), re.MULTILINE):
        assert (ROOT / source).exists()


def test_the_largest_push_fits_the_message_limit_which_daphne_applies_in_both_directions(db):
    people = [person() for _ in range(6)]
    room = start_game(people).room
    for _ in range(snapshot.SHOWN_LINES):
        room.lines.create(author=people[1], text='"' * LINE_LENGTH)
    taken, viewer = snapshot.take(room), people[0].pk
    push = table_html(taken, viewer) + "".join(panels.fragments(taken, viewer).values())
    limit = re.search(r"--websocket-max-message-size (\d+)", COMPOSE["x-web"]["command"])[1]
    assert 2 * len(push.encode()) < int(limit)


@pytest.mark.postgres
def test_someone_signs_up_and_is_dealt_in_over_tls_and_the_logs_keep_no_secret(deployed, visitor):
    signed_up = post(visitor, "/accounts/signup/", username="Anna", password1=PASSWORD)
    assert "max-age=31536000" in signed_up.headers["Strict-Transport-Security"]
    assert [cookie.secure for cookie in visitor.cookies.jar if cookie.name in ("sessionid", "csrftoken")] == [True] * 2
    room = post(visitor, "/play/").headers["Location"]
    address, cookie = f"{deployed.public_url.replace('http', 'ws')}/ws{room}", visitor.cookies["sessionid"]
    options = {"origin": deployed.public_url, "additional_headers": {"Cookie": f"sessionid={cookie}"}}
    with connect(address, ssl=deployed.trust(), proxy=None, **options) as socket:
        (table := Sight()).note(socket.recv(30))
    assert len(table.hand) == 6
    assert not [secret for secret in (PASSWORD, cookie, room) if secret in deployed.output]


@pytest.mark.postgres
def test_the_proxy_serves_static_files_and_nothing_else_from_the_data_folder(visitor):
    sheet = visitor.get(re.search(r'href="(/static/[^"]+\.css)"', visitor.get("/").text)[1])
    assert (sheet.headers["Content-Encoding"], sheet.status_code) == ("gzip", 200)
    assert "immutable" in sheet.headers["Cache-Control"]
    assert visitor.get("/static/%2e%2e/Caddyfile").status_code == 404


@pytest.mark.postgres
def test_metrics_plain_http_other_hosts_and_big_bodies_are_turned_away(deployed, visitor):
    token = {"Authorization": f"Bearer {deployed.env['DURAK_METRICS_TOKEN']}"}
    assert visitor.get("/metrics", headers=token).status_code == 404
    assert visitor.get(f"{deployed.url}/metrics", headers=token).status_code == 200
    assert visitor.get(f"{deployed.url}/").headers["Location"].startswith("https://")
    assert visitor.get(f"{deployed.url}/", headers={"Host": "other.test"}).status_code == 400
    assert post(visitor, "/accounts/login/", login="x" * 300_000).status_code in (413, 502)


@pytest.mark.postgres
def test_a_visitor_cannot_dodge_a_limit_by_naming_another_address(visitor):
    def new_guest(number):
        visitor.cookies.clear()
        return post(visitor, "/play/", {"X-Forwarded-For": f"192.0.2.{number}", "HX-Request": "true"}).status_code

    assert 429 in map(new_guest, range(200))


@pytest.mark.postgres
def test_pages_are_served_while_a_web_process_is_down(deployed, visitor):
    with without(deployed.webs[0]):
        assert {visitor.get("/").status_code for _ in range(10)} == {200}


@pytest.mark.postgres
def test_health_names_what_is_down_and_recovers_by_itself(deployed, visitor):
    with without(deployed.services.redis):
        assert becomes(visitor, channel_layer=False, clock_sweep=False) == 503
        assert visitor.get("/").status_code == 200
    becomes(visitor)
    deployed.services.postgres.stop()
    assert becomes(visitor, database=False, clock_sweep=False) == 503
    deployed.services.postgres.start()
    becomes(visitor)
