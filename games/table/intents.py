"""A player's message, and whether it still means what they meant."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_noop

from games.rules.judge import is_cheat
from games.rules.moves import COVER, PASS, RESIGN, Move, Refusal, parse_move
from games.table.refusals import SENTENCES
from games.table.state import By, TableState, moved

TOO_LATE = gettext_noop("Too late: the table has moved on.")


class Intent(NamedTuple):
    game_id: int
    version: int  # the one that its sender saw
    move: Move  # as if from seat 0: a message never names its own seat
    cheat: bool  # its sender chose to cheat


def read_intent(message: dict[str, Any]) -> Intent | None:
    """From {"game": 7, "version": 12, "move": "cover 9H 7H", "cheat": false}. A form sends each value as text."""
    game_id, version, action = str(message.get("game")), str(message.get("version")), message.get("move")
    if not (all(number.isdecimal() and len(number) < 20 for number in (game_id, version)) and isinstance(action, str)):
        return None
    move = parse_move(f"0 {action}")
    if isinstance(move, Refusal):
        return None
    return Intent(int(game_id), int(version), move, message.get("cheat") in (True, "true", "1"))


def judge(state: TableState, seat: int, intent: Intent, now: float) -> TableState | str:
    """The state after the move, or the sentence (untranslated) that refuses it."""
    move, position = Move(seat, *intent.move[1:]), state.position
    if state.over:
        return SENTENCES[Refusal.GAME_OVER]
    oldest = 0 if move.kind is RESIGN else state.bout_since
    if move.kind is PASS:
        oldest = max(oldest, state.passes_since)
    if intent.game_id != state.setup.game_id or not oldest <= intent.version <= state.version:
        return TOO_LATE
    outcome = moved(state, move, By.PLAYER, now)
    if isinstance(outcome, Refusal):
        return SENTENCES[outcome]
    if position.rules.tricky and not intent.cheat and is_cheat(position.bout, position.trump, move):
        return SENTENCES[Refusal.DOES_NOT_BEAT if move.kind is COVER else Refusal.WRONG_RANK]
    return outcome
