"""A finished game moment by moment, drawn on the same table that it was played at."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.rules.moves import Move
from games.rules.view import seat_view
from games.table.fragments import draw, hand
from games.table.loading import every_state
from games.table.scene import Frame, Scene
from games.table.shell import shell
from games.table.staging import scene_of
from games.table.state import TableState
from games.table.wording import active_language


class Angle(NamedTuple):
    """Over whose shoulder a replay is watched."""

    seat: int
    open_hands: bool


def moments(game_id: int) -> list[TableState]:
    """The deal, then the table after each move, then its closing if it was closed. Their versions count 0, 1, 2…"""
    states = every_state(game_id)
    shown = [state for state in states if state.version == 0 or isinstance(state.step, Move) or state.closed]
    return [state._replace(version=number, skipping=0) for number, state in enumerate(shown)]


def table_at(moment: TableState, angle: Angle) -> SafeString:
    setup = moment.setup
    frame = Frame(str(setup.game_id), playing=False, pot=setup.stake * len(setup.sitters), clock=setup.clock or 0)
    scene = _scene(moment, angle, active_language())
    return shell(scene, seat_view(moment.position, angle.seat, scene.public), frame)


def changes(game: list[TableState], angle: Angle) -> list[dict[str, str]]:
    """For each moment, the table's fragments that differ from the moment before. With them a page needs no server."""
    found = []
    before: dict[str, str] = {}
    language = active_language()
    for moment in game:
        scene = _scene(moment, angle, language)
        parts = draw(scene, None, language) | {"hand": hand(moment.position.hands[angle.seat], scene.public.trump)}
        found.append({name: html for name, html in parts.items() if html != before.get(name)})
        before = parts
    return found


def _scene(moment: TableState, angle: Angle, language: str) -> Scene:
    open_hands = moment.position.hands if angle.open_hands else ()
    return scene_of(moment, moment.at, language)._replace(clocks=(), replay_url="", open_hands=open_hands)
