"""The Mentor at a live table."""

from django.utils.translation import gettext as _

from accounts.denial import Denied
from games.bots import advise
from games.live.news import announce
from games.mentor import explain
from games.rules.view import SeatView, seat_view
from games.table.loading import load
from games.table.state import TableState
from games.table.thinking import think


def view_to_advise(state: TableState, user_id: int | None) -> SeatView:
    """Raises Denied unless this person may have a hint here and now."""
    seat = state.setup.seat_of(user_id)
    if seat is None or not state.setup.mentor:
        raise Denied(_("The Mentor is not available at this table."))
    view = seat_view(state.position, seat)
    if state.over or not view.moves:
        raise Denied(_("You have no move to make just now."))
    return view


def give_hint(game_id: int, user_id: int) -> None:
    """In the active language, about the position as it now stands."""
    state = load(game_id)
    try:
        advice = think(advise, view_to_advise(state, user_id))
    except Denied:
        return  # the table moved on while the task waited
    if advice:
        move, why = "" if advice.wait else str(advice.move), explain(advice)
        announce("hint", game_id=game_id, version=state.version, user_id=user_id, move=move, why=why)
