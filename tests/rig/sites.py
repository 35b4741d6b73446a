"""The real site on loopback, in each way of running it."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from tests.rig.processes import ROOT, Program, free_port, listening

MANAGE = [sys.executable, "manage.py"]
CELERY = [sys.executable, "-m", "celery", "-A", "durak_site"]
METRICS_TOKEN = "a-token-for-the-tests-only"


def environment(data_dir, **more):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("DJANGO_", "DURAK_"))}
    own = {"DURAK_DATA_DIR": str(data_dir), "DURAK_METRICS_TOKEN": METRICS_TOKEN, "DATABASE_URL": "", "REDIS_URL": ""}
    return inherited | own | more


class Site:
    """`webs` and `urls` go in step; `programs` is everything that the site runs."""

    def __enter__(self):
        try:
            for program in [program.launch() for program in self.programs]:
                program.wait_until_ready()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for program in self.programs:
            if program.process:
                program.kill()

    @property
    def url(self):
        return self.urls[0]

    @property
    def output(self):
        return "\n".join(program.output for program in self.programs)


class EmbeddedSite(Site):
    def __init__(self, data_dir, *arguments, **variables):
        port = free_port()
        self.env = environment(data_dir, **variables)
        log = Path(data_dir) / f"serve-{port}.log"
        server = Program([*MANAGE, "serve", "--port", port, *arguments], log, env=self.env)
        # The port is bound at once, but the site is up only when it has said so for this start.
        server.ready = lambda: self._announced(server)
        self._starts = 0
        self.programs = self.webs = [server]
        self.urls = [f"http://127.0.0.1:{port}"]

    def _announced(self, server):
        if server.output.count("Ctrl-C stops it") > self._starts:
            self._starts += 1
            return True
        return False


class Cluster(Site):
    """Daphne processes, a worker for the clocks, one for searches, and beat."""

    def __init__(self, data_dir, database_url, redis_url, *, webs=2, ports=None, **variables):
        self.env = environment(data_dir, DATABASE_URL=database_url, REDIS_URL=redis_url, **variables)
        self._folder = Path(data_dir)
        ports = ports or [free_port() for _ in range(webs)]
        self.urls = [f"http://127.0.0.1:{port}" for port in ports]
        self.webs = [self._daphne(port) for port in ports]
        self.workers = [self._worker("clocks"), self._worker("bots,reviews")]
        self.beat = self._program("beat", [*CELERY, "beat"])
        self.programs = [*self.webs, *self.workers, self.beat]

    def manage(self, *arguments):
        return subprocess.run([*MANAGE, *arguments], env=self.env, cwd=ROOT, capture_output=True, text=True)

    def __enter__(self):
        prepared = self.manage("prepare")
        assert prepared.returncode == 0, prepared.stderr
        return super().__enter__()

    def _program(self, name, command, ready=None):
        return Program(command, self._folder / f"{name}.log", ready=ready, stop_signal=signal.SIGTERM, env=self.env)

    def _daphne(self, port):
        address = f"tcp:{port}:interface=127.0.0.1:backlog=4096"
        command = [sys.executable, "-m", "durak_site.web", "-v", "0", "-e", address, "durak_site.asgi:application"]
        return self._program(f"daphne-{port}", command, lambda: listening(port))

    def _worker(self, queues):
        quiet = ["--without-heartbeat", "--without-mingle", "--without-gossip"]
        return self._program(queues, [*CELERY, "worker", "-Q", queues, "-n", queues, "-c", "1", *quiet])
