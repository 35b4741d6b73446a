"""A private PostgreSQL and Redis. `python -m tests.rig.services COMMAND…` runs a command against them."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.rig.processes import Program, free_port, listening


class Services(NamedTuple):
    postgres: Program
    redis: Program
    database_url: str
    redis_url: str
    folder: Path


def postgres_tool(name):
    # Debian keeps the server's programs off PATH.
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if found is None:
        raise FileNotFoundError(f"{name} is missing: install PostgreSQL")
    return found


@contextmanager
def services(*, durable=True):
    """`durable=False` turns fsync off, for tests that never crash the database."""
    with tempfile.TemporaryDirectory(prefix="durak-services-") as name, ExitStack() as running:
        folder, data = Path(name), Path(name) / "postgres"
        folder.chmod(0o755)
        data.mkdir()
        owner = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(data, "postgres")
            owner["user"] = "postgres"
        initdb = [postgres_tool("initdb"), "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale", "-N", data]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **owner)
        port, redis_port = free_port(), free_port()
        options = ["-D", data, "-h", "127.0.0.1", "-p", port, "-k", "", *([] if durable else ["-F"])]
        is_ready = [postgres_tool("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(port)]
        postgres = Program(
            [postgres_tool("postgres"), *options],
            folder / "postgres.log",
            ready=lambda: subprocess.run(is_ready).returncode == 0,
            **owner,
        )
        redis = Program(
            ["redis-server", "--bind", "127.0.0.1", "--port", redis_port, "--save", ""],
            folder / "redis.log",
            ready=lambda: listening(redis_port),
            cwd=folder,
        )
        for program in (postgres, redis):
            running.callback(program.start().stop)
        urls = f"postgres://postgres@127.0.0.1:{port}/postgres", f"redis://127.0.0.1:{redis_port}/0"
        yield Services(postgres, redis, *urls, folder)


if __name__ == "__main__":
    with services(durable=False) as started:
        addresses = {"DATABASE_URL": started.database_url, "REDIS_URL": started.redis_url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | addresses).returncode)
