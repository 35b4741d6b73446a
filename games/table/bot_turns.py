"""Playing the server's turns: bots, stand-ins, and passes for a player who missed one."""

import random
import time

from games.bots import Level, choose
from games.rules.view import seat_view
from games.table.commit import commit
from games.table.loading import load
from games.table.state import By, advance
from games.table.thinking import think
from games.table.turns import default_move, server_turn

STAND_IN = Level.REGULAR


def play_turn(game_id: int, version: int) -> None:
    """Does nothing if the game has moved on, so a late or repeated task is harmless."""
    state = load(game_id)
    turn = server_turn(state)
    if state.version != version or turn is None:
        return
    if turn.by is By.BOT:
        level = state.setup.sitters[turn.seat].bot
        view = seat_view(state.position, turn.seat)
        move = think(choose, Level(level or STAND_IN), view, random.Random(), honest=not level)
    else:
        move = default_move(state, turn.seat)
    commit(advance(state, str(move), turn.by, time.time()))
