"""A room's terms in words, each with its icon."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from games.bots import Level
from games.lobby.snapshot import Terms
from games.rules.settings import Rules

LEVELS = {
    Level.NOVICE: pgettext_lazy("bot", "Novice"),
    Level.REGULAR: pgettext_lazy("bot", "Regular"),
    Level.MASTER: pgettext_lazy("bot", "Master"),
}


class Fact(NamedTuple):
    icon: str
    words: str


def rule_facts(rules: Rules, seats: int, clock: int) -> list[Fact]:
    """The deck, the clock if there is one, and each rule that differs from the defaults."""
    facts = [
        (True, "deck", ngettext("%(count)d card", "%(count)d cards", rules.deck) % {"count": rules.deck}),
        (bool(clock), "clock", _("%(seconds)d s a move") % {"seconds": clock}),
        (rules.transfer, "transfer", _("With transfer")),
        (seats > 3 and rules.throw_in == "neighbours", "neighbours", _("Neighbours throw in")),
        (seats > 2 and rules.throw_in_from == "cover", "defend", _("Throw in after a cover")),
        (rules.first_bout_limit == 5, "limit", _("First bout of five")),
        (rules.bout_limit is None, "attack", _("No limit of six")),
        (not rules.draws, "draws", _("No draws")),
        (rules.tricky, "tricky", _("Cheating allowed")),
    ]
    return [Fact(icon, words) for applies, icon, words in facts if applies]


def room_facts(terms: Terms) -> list[Fact]:
    mentor = [Fact("mentor", _("Mentor for everyone"))] if terms.mentor else []
    return rule_facts(terms.rules, terms.size, terms.clock) + mentor


def stake_words(stake: int) -> str:
    return ngettext("%(count)d coin", "%(count)d coins", stake) % {"count": stake} if stake else _("No stake")
