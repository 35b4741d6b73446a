"""Waiting for the broker at a steady pace. Celery's own wait grows to 30 s, and the clocks would stand that long."""

import logging

from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from kombu import Connection

logger = logging.getLogger(__name__)


def wait_for(connection: Connection) -> Connection:
    return connection.ensure_connection(
        errback=lambda error, _wait: logger.warning("Waiting for Redis: %s", error),
        interval_start=1,
        interval_step=0,
        callback=maybe_shutdown,
    )


class EagerConsumer(Consumer):
    def ensure_connected(self, conn: Connection) -> Connection:
        return wait_for(conn)
