from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.lobby.seating import room_of


def my_room(request: HttpRequest) -> dict[str, object]:
    """Every page shows the way back to a player's table."""
    return {"my_room": SimpleLazyObject(lambda: room_of(request.user) if request.user.is_authenticated else None)}
