from datetime import timedelta

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.coins.ledger import LARGEST_CORRECTION
from games.moderation.forms import Prose
from games.moderation.models import NOTICE_LENGTH, REASON_LENGTH, Action

Kind = Action.Kind
LENGTHS = {
    "hour": timedelta(hours=1),
    "day": timedelta(days=1),
    "week": timedelta(days=7),
    "month": timedelta(days=30),
    "ever": None,
}


class ReasonForm(forms.Form):
    reason = Prose(label=_("Reason"), max_length=REASON_LENGTH)


class SanctionForm(ReasonForm):
    kind = forms.ChoiceField(
        label=_("Sanction"),
        choices=[
            (Kind.WARN, _("Warn")),
            (Kind.MUTE, _("Mute chat")),
            (Kind.NO_STAKES, _("No stakes")),
            (Kind.BAN, _("Ban")),
        ],
        widget=forms.RadioSelect,
    )
    length = forms.ChoiceField(
        label=_("For how long"),
        choices=list(zip(LENGTHS, [_("Hour"), _("Day"), _("Week"), _("Month"), _("No end")], strict=True)),
        initial="day",
        widget=forms.RadioSelect,
    )
    reason = Prose(
        label=_("Reason, which the player will read"), max_length=REASON_LENGTH, widget=forms.Textarea({"rows": 2})
    )
    field_order = ["kind", "length", "reason"]
    # For closing the case in the same click.
    case = forms.IntegerField(required=False, widget=forms.HiddenInput)
    reports_seen = forms.IntegerField(required=False, widget=forms.HiddenInput)


class ClosingForm(ReasonForm):
    reports_seen = forms.IntegerField(widget=forms.HiddenInput)


class RenameForm(ReasonForm):
    name = forms.CharField(label=_("New name"), help_text=_("Leave it empty for a neutral one."), required=False)
    field_order = ["name"]


class CoinsForm(ReasonForm):
    amount = forms.IntegerField(
        label=_("Coins to add"),
        help_text=_("A negative number takes coins away."),
        min_value=-LARGEST_CORRECTION,
        max_value=LARGEST_CORRECTION,
    )
    key = forms.UUIDField(widget=forms.HiddenInput)
    field_order = ["amount"]


class SwitchesForm(ReasonForm):
    notice = Prose(
        label=_("Notice"), help_text=_("Shown at the top of every page."), max_length=NOTICE_LENGTH, required=False
    )
    sign_ups_paused = forms.BooleanField(
        label=_("Pause sign-ups"), help_text=_("No new accounts and no new guests."), required=False
    )
    deals_paused = forms.BooleanField(
        label=_("Pause new deals"), help_text=_("Games in progress go on."), required=False
    )
    field_order = ["notice", "sign_ups_paused", "deals_paused"]


class SearchForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100, required=False)


class LogForm(forms.Form):
    before = forms.IntegerField(required=False)
