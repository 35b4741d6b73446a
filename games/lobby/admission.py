"""Who may sit at a table and be dealt in. Sitting, agreeing and dealing all ask here."""

from collections.abc import Iterator, Sequence

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import sanctions
from accounts.coins.models import Wallet
from accounts.denial import Denied
from accounts.models import Block, Sanction, User
from games.lobby.models import Room
from games.moderation import switches, win_cap

Objection = tuple[int, str]  # whose it is, and the sentence to tell them


def admit(
    room: Room,
    people: Sequence[User],
    *,
    company: Sequence[User],
    asked_by: User | None = None,
    dealing: bool = False,
) -> None:
    """Raises Denied unless all these `people` may play in this `company`. Only its subject hears a reason."""
    asker = asked_by or people[0]
    if dealing or (asker in company and room.game_id is None):  # who agrees after a stopped countdown hears why
        switches.require_deals()
    objections = [*_sanctions(room, people), *_blocks(people, company), *_stakes(room, people)]
    objections += win_cap.objections(people, company, stake=room.stake, size=room.size)
    for user_id, sentence in objections:
        if user_id == asker.pk:
            raise Denied(sentence)
    if objections:
        name = next(person.username for person in people if person.pk == objections[0][0])
        raise Denied(_("%(name)s cannot be dealt in at this table now.") % {"name": name})


def _sanctions(room: Room, people: Sequence[User]) -> Iterator[Objection]:
    kinds = [sanctions.Kind.BAN]
    if room.stake:
        kinds.append(sanctions.Kind.NO_STAKES)
    if not room.private:
        kinds.append(sanctions.Kind.COOL_DOWN)
    for sanction in Sanction.objects.in_force().filter(user__in=people, kind__in=kinds).order_by("-until"):
        yield sanction.user_id, sanctions.explain(sanction)


def _blocks(people: Sequence[User], company: Sequence[User]) -> Iterator[Objection]:
    if len({*people, *company}) < 2:
        return
    either_way = Q(blocker__in=people, blocked__in=company) | Q(blocked__in=people, blocker__in=company)
    pairs = Block.objects.filter(either_way).values_list("blocker", "blocked")
    kept_apart = {user_id for pair in pairs for user_id in pair}
    for person in people:
        if person.pk in kept_apart:
            yield person.pk, _("A block keeps you and someone at this table apart.")


def _stakes(room: Room, people: Sequence[User]) -> Iterator[Objection]:
    if not room.stake:
        return
    balances = dict(Wallet.objects.filter(user__in=people).values_list("user", "balance"))
    for person in people:
        if person.is_guest:
            yield person.pk, only_for_the_registered()
        elif balances.get(person.pk, 0) < room.stake:
            too_few = ngettext(
                "You need %(count)d coin for this table. See your wallet, or play a free one.",
                "You need %(count)d coins for this table. See your wallet, or play a free one.",
                room.stake,
            )
            yield person.pk, too_few % {"count": room.stake}


def only_for_the_registered() -> str:
    return _("Tables with a stake are for registered players. Signing up takes a moment.")
