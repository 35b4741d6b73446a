"""deploy/ without containers: the Compose file's own commands and settings, and its Caddyfile, on loopback."""

import re
import secrets
import shlex
import signal
import ssl
import subprocess
import sys
from pathlib import Path

import yaml

from tests.rig.processes import ROOT, Program, free_port, listening
from tests.rig.sites import Site, environment

COMPOSE = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())
APPLICATION = "durak_site.asgi:application"


def settings_for(site_url, database_url, redis_url):
    """What the containers are given, but for the services' addresses."""
    dot_env = {"DURAK_SITE_URL": site_url} | {
        name: secrets.token_hex(32) for name in ("DURAK_SECRET_KEY", "DURAK_METRICS_TOKEN")
    }
    given = {
        name: re.sub(r"\$\{(\w+).*?\}", lambda found: dot_env.get(found[1], ""), value)
        for name, value in COMPOSE["x-site"]["environment"].items()
    }
    return given | {"DATABASE_URL": database_url, "REDIS_URL": redis_url}


def command_of(service):
    words = shlex.split(COMPOSE["services"][service]["command"])
    return [sys.executable, *words[1:]] if words[0] == "python" else [sys.executable, "-m", *words]


class Announcing(Program):
    """Ready once it has said so since it was last launched."""

    def launch(self):
        before = self.output.count(" is ready") if self.log.exists() else 0
        self.ready = lambda: self.output.count(" is ready") > before
        return super().launch()


class Deployment(Site):
    """`urls` reach each web process directly, and `public_url` is the proxy's."""

    def __init__(self, folder, database_url, redis_url, *, proxy=False, application=APPLICATION):
        self.folder = Path(folder)
        public_port, *ports = (free_port() for _ in range(3))
        self.public_url = f"https://127.0.0.1:{public_port}"
        self.urls = [f"http://127.0.0.1:{port}" for port in ports]
        self.env = environment(folder, **settings_for(self.public_url, database_url, redis_url))
        self.webs = [self._web(f"web{number}", port, application) for number, port in enumerate(ports, 1)]
        self.celery = {
            name: self._program(Announcing, name, command_of(name)) for name in ("clocks", "bots", "reviews", "beat")
        }
        self.programs = [*self.webs, *self.celery.values(), *([self._caddy(public_port, ports)] if proxy else [])]

    def prepare(self):
        subprocess.run(command_of("prepare"), env=self.env, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        return self

    def trust(self):
        """For clients of the proxy, whose authority is its own and known to nothing else."""
        return ssl.create_default_context(cafile=self._authority)

    @property
    def _authority(self):
        return self.folder / "caddy/pki/authorities/local/root.crt"

    def _program(self, kind, name, command, ready=None):
        return kind(command, self.folder / f"{name}.log", ready=ready, stop_signal=signal.SIGTERM, env=self.env)

    def _web(self, name, port, application):
        command = [
            word.replace("tcp:8000", f"tcp:{port}:interface=127.0.0.1").replace(APPLICATION, application)
            for word in command_of(name)
        ]
        return self._program(Program, name, command, lambda: listening(port))

    def _caddy(self, port, web_ports):
        on_loopback = f"{{\ndefault_bind 127.0.0.1\nhttp_port {free_port()}\nlocal_certs\nskip_install_trust\n"
        caddyfile = self.folder / "Caddyfile"
        caddyfile.write_text((ROOT / "deploy/Caddyfile").read_text().replace("{\n", on_loopback, 1))
        places = dict.fromkeys(["SITE_FOLDER", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder))
        webs = {f"WEB{number}": f"127.0.0.1:{web}" for number, web in enumerate(web_ports, 1)}
        log = self.folder / "proxy.log"
        return Program(
            ["caddy", "run", "--config", caddyfile],
            log,
            ready=lambda: listening(port) and "certificate obtained" in log.read_text(),
            env=self.env | places | webs,
        )
