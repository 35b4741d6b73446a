"""Doing several things at the same instant, each on a database connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from accounts.denial import Denied


def attempt(action):
    """What the action returns, or the refusal it meets."""
    try:
        return action()
    except Denied as denial:
        return denial


def race(*actions):
    start = threading.Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            start.wait(timeout=30)
            return attempt(action)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
