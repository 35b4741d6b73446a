"""Where a step is saved. Storing a batch also announces it, and says which steps won their number."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection

from games.live.news import announce
from games.table.state import TableState
from games.table.turns import due_at

CHANNEL = "durak_steps"
_INSERT = 'INSERT INTO table_step (game_id, number, text, "by", at, due_at)'

# One statement stores and announces, and PostgreSQL delivers the news exactly if and when it commits.
POSTGRES_STATEMENT = f"""
    WITH stored AS (
        {_INSERT}
        SELECT (line->>0)::bigint, (line->>1)::integer, line->>2, line->>3, (line->>4)::float8, (line->>5)::float8
        FROM jsonb_array_elements(%s::jsonb) AS line
        ON CONFLICT DO NOTHING RETURNING *
    )
    SELECT game_id, pg_notify('{CHANNEL}', json_build_array(game_id, number, text, "by", at, due_at)::text) FROM stored
"""


class Line(NamedTuple):
    """A row of models.Step, without a model's weight."""

    game_id: int
    number: int
    text: str
    by: str
    at: float
    due_at: float


def line_of(state: TableState) -> Line:
    """The step that led to this state."""
    return Line(state.setup.game_id, state.version, str(state.step), str(state.by), state.at, due_at(state))


def as_parameter(lines: Sequence[Line]) -> str:
    # In one order everywhere, or two processes' batches could deadlock.
    return json.dumps(sorted(lines))


def store(lines: Sequence[Line]) -> set[int]:
    """Takes at most one step for each game, and returns the games whose step was stored."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(POSTGRES_STATEMENT, [as_parameter(lines)])
            return {row[0] for row in cursor.fetchall()}
        rows = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(lines))
        values = [value for line in lines for value in line]
        cursor.execute(f"{_INSERT} VALUES {rows} ON CONFLICT DO NOTHING RETURNING game_id", values)
        stored = {row[0] for row in cursor.fetchall()}
    announce("steps", lines=[line for line in lines if line.game_id in stored])
    return stored
