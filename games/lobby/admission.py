"""Who may sit at a table and be dealt in. Sitting, agreeing and dealing all ask here."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import User
from games.lobby.models import Room


def admit(
    room: Room,
    people: Sequence[User],
    *,
    company: Sequence[User],
    asked_by: User | None = None,
    dealing: bool = False,
) -> None:
    """Raises Denied unless all these `people` may play in this `company`."""
    if room.stake and any(person.is_guest for person in people):
        raise Denied(_("Tables with a stake are for registered players. Signing up takes a moment."))
