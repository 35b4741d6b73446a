"""Asking Celery for a turn that the server plays."""

import logging
import time
from functools import partial

from celery import current_app
from django.db import transaction
from kombu.exceptions import OperationalError

from games.table.state import By, TableState
from games.table.turns import Turn, server_turn

logger = logging.getLogger(__name__)

STALE_SECONDS = 6  # by then the sweep has asked again


def schedule_turn(state: TableState) -> None:
    """The step's `due_at` covers a task that never runs, so a failure here loses only time."""
    if turn := server_turn(state):
        transaction.on_commit(partial(_send, state.setup.game_id, state.version, turn))


def _send(game_id: int, version: int, turn: Turn) -> None:
    wait = max(0.0, turn.at - time.time())
    try:
        # By name: the task commits a step, which schedules the next turn.
        current_app.send_task(
            "games.table.tasks.take_turn",
            (game_id, version),
            queue="bots" if turn.by is By.BOT else "clocks",
            countdown=wait or None,
            expires=wait + STALE_SECONDS,
            retry=False,
            ignore_result=True,
        )
    except OperationalError as error:
        logger.warning("The sweep will have to play a turn of game %s: %s", game_id, error)
