"""Counting a finished game: one statement for everyone's totals, and one more if it is rated."""

from collections.abc import Sequence

from django.db import connection

from games.history.ratings import Skill, after_game
from games.table.models import Game, Player

# The ORM's upsert can overwrite a column but cannot add to it.
_UPSERT = """
    INSERT INTO history_standing AS old (user_id, games, duraks, fair_duraks, rated_games, rating, deviation)
    VALUES {rows} ON CONFLICT (user_id) DO UPDATE SET {changes} RETURNING user_id, rating, deviation
"""
_ADD_TOTALS = ", ".join(
    f"{total} = old.{total} + excluded.{total}" for total in ("games", "duraks", "fair_duraks", "rated_games")
)
_SET_SKILL = "rating = excluded.rating, deviation = excluded.deviation"


def rate(game: Game, players: Sequence[Player], leavers: Sequence[int]) -> None:
    """Call it in the ending's transaction, with `players` in seat order. It sets their ratings; the caller saves."""
    if game.closed:
        return
    users = {player.seat: player.user_id for player in players if player.user_id}
    fair_share = 0.0 if game.durak is None else 1 / len(players)
    totals = [(user, 1, int(seat == game.durak), fair_share, int(game.rated), *Skill()) for seat, user in users.items()]
    skills = _upsert(totals, _ADD_TOTALS)
    if not game.rated:
        return
    # Someone who has since deleted their account counts as a newcomer.
    before = [skills.get(player.user_id or 0, Skill()) for player in players]
    loser = leavers[0] if leavers else game.durak
    after = before if loser is None else after_game(before, loser)
    for player, old, new in zip(players, before, after, strict=True):
        # Between rounded ratings, so that the changes on a profile add up.
        player.rating, player.rating_change = new.rating, round(new.rating) - round(old.rating)
    _upsert([(user, 0, 0, 0.0, 0, *after[seat]) for seat, user in users.items()], _SET_SKILL)


def _upsert(rows: Sequence[tuple[float, ...]], changes: str) -> dict[int, Skill]:
    """Locks the rows in id order, and returns each user's skill as it now stands."""
    if not rows:
        return {}
    statement = _UPSERT.format(rows=", ".join(["(%s, %s, %s, %s, %s, %s, %s)"] * len(rows)), changes=changes)
    with connection.cursor() as cursor:
        cursor.execute(statement, [value for row in sorted(rows) for value in row])
        return {user: Skill(rating, deviation) for user, rating, deviation in cursor.fetchall()}
