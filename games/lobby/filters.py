"""The lobby's filters. A filter is a set of traits, and a table fits if it has them all."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeAlias
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.lobby.models import CLOCKS
from games.lobby.snapshot import Terms
from games.rules.settings import CHOICES, MAX_SEATS, MIN_SEATS

Filter: TypeAlias = frozenset[tuple[str, str]]
EVERY_TABLE: Filter = frozenset()


def _choice(label: Any, choices: Mapping[Any, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices={"": pgettext_lazy("filter", "Any"), **choices})


class FilterForm(forms.Form):
    seats = _choice(_("Seats"), {seats: seats for seats in range(MIN_SEATS, MAX_SEATS + 1)})
    stake = _choice(_("Stake"), {"free": pgettext_lazy("stake", "Free"), "coins": _("For coins")})
    deck = _choice(_("Deck"), {deck: deck for deck in sorted(CHOICES["deck"], key=str)})
    clock = _choice(_("Seconds a move"), {clock: clock for clock in CLOCKS})
    transfer = _choice(_("Transfer"), {"yes": _("Yes"), "no": _("No")})
    tricky = _choice(_("Cheating"), {"yes": _("Yes"), "no": _("No")})


def parse(query: Mapping[str, Any]) -> Filter:
    """What makes no sense in an address is left out, so that an old or mistyped link still shows tables."""
    form = FilterForm({name: str(query.get(name, "")).strip().lower() for name in FilterForm.base_fields})
    form.is_valid()
    return frozenset((name, value) for name, value in form.cleaned_data.items() if value)


@lru_cache(maxsize=1024)
def from_query(query: str) -> Filter:
    return parse(dict(parse_qsl(query)))


def as_query(wanted: Filter) -> str:
    return urlencode(sorted(wanted))


def traits(terms: Terms) -> Filter:
    return frozenset(
        {
            "seats": str(terms.size),
            "stake": "coins" if terms.stake else "free",
            "deck": str(terms.rules.deck),
            "clock": str(terms.clock),
            "transfer": "yes" if terms.rules.transfer else "no",
            "tricky": "yes" if terms.rules.tricky else "no",
        }.items()
    )
