"""The one-process site, from a checkout and from an installed wheel."""

import os
import signal
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import httpx
import psutil

from tests.rig.processes import ROOT, Program, eventually, free_port
from tests.rig.sites import MANAGE, EmbeddedSite, environment


def get(url, **options):
    return httpx.get(url, trust_env=False, timeout=30, **options)


def test_it_stops_on_ctrl_c_though_a_script_started_it_in_the_background(tmp_path):
    site = EmbeddedSite(tmp_path)
    [server] = site.webs
    server.command = ["sh", "-c", 'trap "" INT; exec "$@"', "sh", *server.command]
    with site:
        assert get(site.url).status_code == 200
        assert server.stop() == 0


def test_by_default_it_is_private_safe_and_stops_cleanly(tmp_path):
    with EmbeddedSite(tmp_path) as site:
        [server] = site.webs
        assert f"Durak is at {site.url}/" in site.output
        listening = [each.laddr.ip for each in psutil.Process(server.pid).net_connections() if each.status == "LISTEN"]
        assert listening == ["127.0.0.1"]
        assert get(site.url).status_code == 200
        assert get(site.url, headers={"Host": "elsewhere.test"}).status_code == 400
        assert "DEBUG" not in get(f"{site.url}/no-such-page/").text
        assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600

        # A bot's lead or a hint starts the processes that search, and they must stop too.
        with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as visitor:
            visitor.get("/")
            with closing(sqlite3.connect(tmp_path / "durak.sqlite3")) as database:
                assert database.execute("SELECT count(*) FROM accounts_user").fetchone() == (0,)
            for path in ("/play/", "/game/1/hint/"):
                visitor.post(path, headers={"X-CSRFToken": visitor.cookies["csrftoken"]})
        family = psutil.Process(server.pid).children
        eventually(lambda: len(family()) > 1)  # the first child only tracks their semaphores
        children = family()
        before = server.output
        os.killpg(server.pid, signal.SIGINT)  # as a terminal does
        assert server.process.wait(30) == 0
        assert psutil.wait_procs(children, timeout=10)[1] == []
        assert server.output == before


def test_on_every_address_it_answers_to_any_name(tmp_path):
    with EmbeddedSite(tmp_path, "--host", "0.0.0.0") as site:
        assert get(site.url, headers={"Host": "kitchen-laptop.test:8000"}).status_code == 200


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        refused = subprocess.run(
            [*MANAGE, "serve"], env=environment(tmp_path, PORT=port), cwd=ROOT, capture_output=True, text=True
        )
    assert refused.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{port}" in refused.stderr
    assert "Traceback" not in refused.stderr


def test_an_installed_wheel_serves_the_site_and_runs_commands(tmp_path):
    target, port = tmp_path / "installed", free_port()
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--target", target]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)
    durak, away = target / "bin/durak", {"cwd": tmp_path, "env": environment(tmp_path / "data", PYTHONPATH=str(target))}

    (tmp_path / "game.json").write_text('{"format": 1, "hands": [["7H"], ["8H"]], "trump": "S"}')
    hinted = subprocess.run([durak, "hint", "game.json", "--seat", "0", "--json"], capture_output=True, **away)
    assert b'"0 attack 7H"' in hinted.stdout

    server = Program([durak, "serve", "--port", port], tmp_path / "log", **away)
    server.ready = lambda: "Ctrl-C" in server.output
    try:
        server.start()
        home = get(f"http://127.0.0.1:{port}/", headers={"Accept-Language": "ru"}).text
        stylesheet = home.split('<link rel="stylesheet" href="')[1].split('"')[0]
        assert "Дурак" in home
        assert get(f"http://127.0.0.1:{port}{stylesheet}").status_code == 200
    finally:
        server.stop()
