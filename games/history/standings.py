"""Counting a finished game: one statement for everyone's totals, and one more if it is rated."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection

from games.history.models import PROVISIONAL_GAMES
from games.history.ratings import Skill, after_game

# The ORM's upsert can overwrite a column but cannot add to it.
_ADD_TOTALS = """
    INSERT INTO history_standing AS old (user_id, games, duraks, fair_duraks, rated_games, rating, deviation)
    VALUES {rows} ON CONFLICT (user_id) DO UPDATE SET
        games = old.games + 1,
        duraks = old.duraks + excluded.duraks,
        fair_duraks = old.fair_duraks + excluded.fair_duraks,
        rated_games = old.rated_games + excluded.rated_games
    RETURNING user_id, rated_games, rating, deviation
"""
_SET_SKILL = "UPDATE history_standing SET rating = %s, deviation = %s WHERE user_id = %s"


class Rating(NamedTuple):
    """What a game made of one seat's rating. The defaults are for an unrated game."""

    rating: float | None = None
    change: int | None = None  # between rounded ratings, so that the changes on a profile add up
    provisional: bool = False


def rate(users: Sequence[int | None], durak: int | None, leavers: Sequence[int], *, rated: bool) -> list[Rating]:
    """Call it in the transaction that ends a game with a result. `users` and the answer are in seat order."""
    standings = _add_totals(users, durak, rated)
    if not rated:
        return [Rating()] * len(users)
    # A seat with no account counts as a newcomer.
    games, before = zip(*[standings.get(user or 0, (1, Skill())) for user in users], strict=True)
    loser = leavers[0] if leavers else durak
    after = before if loser is None else after_game(before, loser)
    with connection.cursor() as cursor:
        cursor.executemany(_SET_SKILL, [(*skill, user) for skill, user in zip(after, users, strict=True) if user])
    return [
        Rating(new.rating, round(new.rating) - round(old.rating), played < PROVISIONAL_GAMES)
        for played, old, new in zip(games, before, after, strict=True)
    ]


def _add_totals(users: Sequence[int | None], durak: int | None, rated: bool) -> dict[int, tuple[int, Skill]]:
    """Locks the rows in id order, and returns each user's count of rated games and their skill."""
    fair_share = 0.0 if durak is None else 1 / len(users)
    rows = [(user, int(seat == durak), fair_share, int(rated), *Skill()) for seat, user in enumerate(users) if user]
    if not rows:
        return {}
    statement = _ADD_TOTALS.format(rows=", ".join(["(%s, 1, %s, %s, %s, %s, %s)"] * len(rows)))
    with connection.cursor() as cursor:
        cursor.execute(statement, [value for row in sorted(rows) for value in row])
        return {user: (games, Skill(*skill)) for user, games, *skill in cursor.fetchall()}
