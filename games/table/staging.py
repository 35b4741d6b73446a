"""From a table's state to what its templates are given: the public scene, and the frame around it."""

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from games.bots import Level
from games.lobby.facts import LEVELS
from games.rules.moves import Move
from games.rules.position import each_seat
from games.rules.view import public_view
from games.table.absence import leaving_resigns
from games.table.models import Closure
from games.table.scene import Chair, Clock, Frame, Scene
from games.table.state import By, Setup, Sitter, TableState
from games.table.turns import allowance


def scene_of(state: TableState, now: float, language: str) -> Scene:
    setup, step = state.setup, state.step
    stand_ins = sum([1 << seat for seat in state.away])
    clocks: tuple[Clock, ...] = ()
    if allowed := allowance(state):
        left = max(0.0, state.clock_from + allowed - now)
        clocks = tuple(
            [Clock(seat, left, int(allowed)) for seat in each_seat(state.awaited & ~setup.bots & ~stand_ins)]
        )
    if language not in setup.chairs:
        setup.chairs[language] = chairs_of(setup.sitters, language)
    move = step if isinstance(step, Move) else None
    scene = Scene(
        state.version,
        public_view(state.position),
        setup.chairs[language],
        move,
        move is not None and state.by in (By.CLOCK, By.TABLE),
        clocks,
        state.skipping,
        stand_ins,
    )
    if not state.over:
        return scene
    return scene._replace(
        closed=str(Closure(state.closed).label) if state.closed else "",
        payoffs=setup.payoffs,
        replay_url=reverse("history:replay", args=[setup.game_id]),
    )


def frame_of(setup: Setup, room_code: str) -> Frame:
    return Frame(
        game=str(setup.game_id),
        pot=setup.stake * len(setup.sitters),
        clock=setup.clock or 0,
        auto_pass="prompt" if setup.people == 1 else "disguised",
        hint_url=reverse("table:hint", args=[setup.game_id]) if setup.mentor else "",
        leave_url=reverse("lobby:leave", args=[room_code]),
        return_url=reverse("lobby:sit", args=[room_code]),
        leaving_resigns=leaving_resigns(setup),
    )


def chairs_of(sitters: tuple[Sitter, ...], language: str) -> tuple[Chair, ...]:
    with translation.override(language):
        names = names_of(sitters)
    return tuple(
        Chair(name, bool(sitter.bot), reverse("history:profile", args=[sitter.name]) if sitter.name else "")
        for sitter, name in zip(sitters, names, strict=True)
    )


def names_of(sitters: tuple[Sitter, ...]) -> list[str]:
    """In the active language. Bots of one level are numbered."""
    levels = [sitter.bot for sitter in sitters]
    names = []
    for seat, sitter in enumerate(sitters):
        name = str(LEVELS[Level(sitter.bot)]) if sitter.bot else sitter.name or _("Former player")
        if sitter.bot and levels.count(sitter.bot) > 1:
            name += f" {levels[: seat + 1].count(sitter.bot)}"
        names.append(name)
    return names
