"""How many sockets one person may hold open in a web process. Each one multiplies the cost of a table's every move."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from django.conf import settings

SOCKETS_A_PLAYER = 20
SOCKETS_AN_ADDRESS = 200  # of visitors who have not logged in; a mobile network puts many behind one

_Socket = TypeVar("_Socket")


class Crowd(Generic[_Socket]):
    def __init__(self) -> None:
        self._held: dict[Hashable, list[_Socket]] = {}

    def join(self, socket: _Socket, holder: Hashable, most: int) -> _Socket | None:
        """The socket that must make way, if any. It is the oldest, so a page just opened always works."""
        held = self._held.setdefault(holder, [])
        held.append(socket)
        return held[0] if len(held) > max(1, most * settings.RATE_LIMIT_FACTOR) else None

    def leave(self, socket: _Socket, holder: Hashable) -> None:
        if socket in (held := self._held.get(holder, [])):
            held.remove(socket)
            if not held:
                del self._held[holder]
