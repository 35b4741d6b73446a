"""What people fill in: a new room's settings, a chat line, a seat's randomness."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.bots import Level
from games.lobby.models import CLOCKS, STAKES
from games.lobby.seating import seating_problem
from games.rules.settings import CHOICES, CLASSIC, MAX_SEATS, MIN_SEATS, MODERN, Rules

DECKS = (24, 36, 52)


def _as_text(value: object) -> str:
    return str(value).lower()


class OneOf(forms.TypedChoiceField):
    """Radio buttons for plain values: numbers, words, booleans and None."""

    widget = forms.RadioSelect

    def __init__(self, label: Any, help_text: Any, options: Mapping[Any, Any], initial: object) -> None:
        values = {_as_text(value): value for value in options}
        choices = {_as_text(value): words for value, words in options.items()}
        super().__init__(label=label, help_text=help_text, choices=choices, coerce=values.__getitem__, initial=initial)

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()

    def prepare_value(self, value: Any) -> str:
        return _as_text(value)


def _switch(label: Any, help_text: Any, *, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, initial=initial, required=False)


class RoomForm(forms.Form):
    private = OneOf(
        _("Who can sit down"),
        _("A public table is shown in the lobby and can be watched. A private one is found only by its link."),
        {False: _("Anyone"), True: _("Friends with the link")},
        initial=False,
    )
    size = OneOf(
        _("Seats"),
        _("You can start early with two or more, or add bots."),
        {seats: seats for seats in range(MIN_SEATS, MAX_SEATS + 1)},
        initial=MIN_SEATS,
    )
    stake = OneOf(
        _("Stake"),
        _("Coins that each player puts in. Everyone but the durak shares the pot."),
        {stake: stake or pgettext_lazy("stake", "None") for stake in STAKES},
        initial=0,
    )
    clock = OneOf(
        _("Seconds a move"),
        _("For a lead or a defence. Throwing in gets a third of that."),
        {clock: clock for clock in CLOCKS},
        initial=30,
    )
    mentor = _switch(_("Mentor for everyone"), _("Anyone may ask for a hint. Free tables only, and never rated."))

    deck = OneOf(
        _("Deck"),
        _("24 cards run from the nine and seat four at most, 36 from the six, 52 from the two."),
        {deck: deck for deck in DECKS},
        initial=MODERN.deck,
    )
    transfer = _switch(_("Transfer"), _("Perevodnoy: add a card of the same rank to pass the attack on."))
    tricky = _switch(
        _("Cheating"), _("Play any card and hope. Whoever is caught, or accuses wrongly, shows their hand.")
    )
    throw_in = OneOf(
        _("Who throws in"),
        _("Neighbours are the two players on either side of the defender."),
        {"everyone": _("Everyone"), "neighbours": _("Neighbours")},
        initial=MODERN.throw_in,
    )
    throw_in_from = OneOf(
        _("When others may throw in"),
        _("Straight after the lead, or only once the defender has covered a card or said take."),
        {"lead": _("At once"), "cover": _("After a cover")},
        initial=MODERN.throw_in_from,
    )
    first_bout_limit = OneOf(
        _("Cards in the first bout"),
        _("The most that the first defender can face, counting the lead."),
        {5: 5, 6: 6},
        initial=MODERN.first_bout_limit,
    )
    bout_limit = OneOf(
        _("Cards in later bouts"),
        _("Either way, never more than the defender can answer."),
        {6: _("Up to six"), None: _("No limit")},
        initial=MODERN.bout_limit,
    )
    draws = _switch(_("Draws"), _("If the last cards go together nobody loses. Off, the defender does."), initial=True)

    def table_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in CHOICES]

    def rule_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in CHOICES]

    def clean(self) -> dict[str, Any]:
        """Gives the arguments of `open_room`."""
        given = self.cleaned_data
        if not self.errors:
            given["rules"] = Rules.from_dict({name: given.pop(name) for name in CHOICES})
            if problem := seating_problem(given["rules"], given["size"]):
                self.add_error("size", problem)
        return given


def guidance(*, may_stake: bool) -> dict[str, Any]:
    """What the form's script needs, so that it knows no rules itself."""
    presets = {"modern": MODERN, "classic": CLASSIC}
    return {
        "presets": {
            preset: {name: _as_text(value) for name, value in asdict(rules).items()}
            for preset, rules in presets.items()
        },
        "mostSeats": {deck: Rules(deck=deck).max_seats for deck in DECKS},
        "mayStake": may_stake,
    }


class BotForm(forms.Form):
    level = forms.TypedChoiceField(choices={level: level for level in Level}, coerce=Level)


class EntropyForm(forms.Form):
    seed_hash = forms.RegexField(r"\A[0-9a-f]{64}\Z")
    entropy = forms.RegexField(r"\A[0-9a-f]{32}\Z")
