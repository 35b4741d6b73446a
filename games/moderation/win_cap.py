"""Coins must not be transferable, so there is a limit to what one person can win from another in a day."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta
from math import ceil

from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.table.models import Player

CAP = 500
PERIOD = timedelta(hours=24)


def objections(people: Sequence[User], company: Sequence[User], *, stake: int, size: int) -> Iterator[tuple[int, str]]:
    """Each of `people` whom the next game could take past the cap, as winner or loser, and what to tell them."""
    names = {person.pk: person.username for person in (*company, *people)}
    if not stake or len(names) < 2:
        return
    seats = len(people) if len(people) > 1 else size  # until the deal, the table may yet fill
    next_win = ceil(stake / (seats - 1))  # the durak's stake is shared among the others
    for pair, coins in _net_winnings(names).items():
        if coins + next_win > CAP:
            sentence = _(
                "One player can win at most %(cap)d coins from another in 24 hours, and this stake could take "
                "%(winner)s and %(loser)s past that. Free tables are always open."
            ) % {"cap": CAP, "winner": names[pair[0]], "loser": names[pair[1]]}
            yield from ((person.pk, sentence) for person in people if person.pk in pair)


def _net_winnings(user_ids: Collection[int]) -> Counter[tuple[int, int]]:
    wins = Player.objects.filter(
        user__in=list(user_ids),
        coins__gt=0,
        game__ended_at__gt=timezone.now() - PERIOD,
        game__players__coins__lt=0,
        game__players__user__in=list(user_ids),
    )
    net: Counter[tuple[int, int]] = Counter()
    for winner, loser, coins in wins.order_by().values_list("user", "game__players__user").annotate(Sum("coins")):
        net[winner, loser] += coins
        net[loser, winner] -= coins
    return net
