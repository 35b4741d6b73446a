"""The whole site in one process: Daphne, with Celery's workers and beat in threads."""

import ipaddress
import logging
import signal
import socket
import threading
from collections.abc import Callable

import psutil
from celery.beat import Scheduler, Service
from django.conf import settings
from django.db import connection

from durak_site import reactor
from durak_site.celery import app, make_app
from games.live.hub import hub
from games.table.thinking import thinking_apart


def listen(host: str, port: int) -> socket.socket:
    """Raises OSError. Binding first means that a busy port is reported before anything starts."""
    return socket.create_server((host, port), backlog=1024)


def addresses(listener: socket.socket) -> list[str]:
    """Where to reach the site: from this machine, and then from its network if it listens there."""
    host, port = listener.getsockname()[:2]
    hosts = ["127.0.0.1", *_network_addresses()] if ipaddress.ip_address(host).is_unspecified else [host]
    return [f"http://{each}:{port}" for each in hosts]


def run(listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until interrupted."""
    loop = reactor.install()
    from daphne.server import Server

    from durak_site.asgi import application

    if not settings.SITE_URL and not ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        # Friends may know this machine by any address or name.
        settings.ALLOWED_HOSTS = ["*"]
        settings.NETWORK_URL = addresses(listener)[:2][-1]
    connection.ensure_connection()  # SQLite checkpoints its log whenever the last connection closes
    loop.call_soon(hub.start)
    loop.call_soon(ready)
    listener.setblocking(False)
    # A script that starts a job in the background has it ignore Ctrl-C, and Twisted would leave it so.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with thinking_apart():
        _start_celery()
        Server(application, endpoints=[f"fd:fileno={listener.detach()}"], verbosity=0).run()
        # The workers end with the process. A task that is cut short is only a lost task, and not worth an error.
        logging.disable()


def _start_celery() -> None:
    # The solo pool runs one task at a time, so each queue gets a worker, and an app to hold its choice of queue.
    for queue in settings.CELERY_TASK_QUEUES:
        worker = make_app(set_as_current=False).WorkController(
            hostname=queue, pool="solo", queues=[queue], without_heartbeat=True, without_gossip=True
        )
        threading.Thread(target=worker.start, name=queue, daemon=True).start()
    threading.Thread(target=Service(app, scheduler_cls=Scheduler).start, name="beat", daemon=True).start()


def _network_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, those that a home router hands out first."""
    assigned = [
        each.address for link in psutil.net_if_addrs().values() for each in link if each.family == socket.AF_INET
    ]
    reachable = [address for address in assigned if not address.startswith(("127.", "169.254."))]
    return sorted(reachable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))
