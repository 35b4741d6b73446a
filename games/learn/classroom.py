"""A lesson on the real table: what the page is sent at the start, and after each move."""

from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.learn.course import COURSE
from games.learn.lessons import LEARNER, SEAT_NAMES, Lesson
from games.rules.moves import Move
from games.rules.view import public_view, seat_view
from games.table.fragments import hint, refusal
from games.table.scene import Chair, Frame, Scene
from games.table.shell import shell


def table(lesson: Lesson, version: int) -> SafeString:
    position, move = lesson.line[version]
    chairs = tuple(Chair(str(SEAT_NAMES[seat]), is_bot=seat != LEARNER) for seat in range(len(position.hands)))
    scene, view = Scene(version, public_view(position), chairs, move), seat_view(position, LEARNER)
    if version == lesson.stops[-1]:
        view = view._replace(moves=[], cheats=[])
    frame = Frame(str(COURSE.index(lesson)), move_url=reverse("learn:move", args=[lesson.slug]))
    return shell(scene, view, frame)


def coach(lesson: Lesson, turn: int) -> dict[str, Any]:
    """The context of learn/coach.html. The turn after the last is the goal."""
    place = COURSE.index(lesson) + 1
    return {
        "lesson": lesson,
        "place": place,
        "lessons": len(COURSE),
        "following": COURSE[place] if place < len(COURSE) else None,
        "version": lesson.stops[turn],
        "turn": lesson.turns[turn] if turn < len(lesson.turns) else None,
        "steps": [step < turn for step in range(len(lesson.turns))],
    }


def answer(lesson: Lesson, version: int, move: Move) -> str:
    """The right move is played, with its replies. Any other comes back to the hand with a reason."""
    turn = lesson.turn_at(version)
    if turn is None:
        return refusal(_("This lesson is finished."))
    start, end = lesson.stops[turn : turn + 2]
    if objection := lesson.objection(turn, move):
        return table(lesson, start) + hint(None, str(objection), start)
    tables = "".join([table(lesson, shown) for shown in range(start + 1, end + 1)])
    return tables + render_to_string("learn/coach.html", coach(lesson, turn + 1))


def give_away(lesson: Lesson, turn: int) -> str:
    version = lesson.stops[turn]
    return hint(lesson.line[version + 1].move, _("Play what is highlighted."), version)
