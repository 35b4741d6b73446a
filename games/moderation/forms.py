from django import forms
from django.utils.translation import gettext_lazy as _

from games.moderation import reports
from games.moderation.models import NOTE_LENGTH


class Prose(forms.CharField):
    """Line breaks and runs of spaces count as one space, so that a browser's CRLF cannot overrun the limit."""

    def to_python(self, value: object) -> str:
        return " ".join((super().to_python(value) or "").split())


class TargetForm(forms.Form):
    line = forms.IntegerField(required=False)
    player = forms.IntegerField(required=False)


class ReportForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What is wrong?"),
        choices=[(kind.value, kind.label) for kind in reports.BY_PLAYERS],
        widget=forms.RadioSelect,
    )
    note = Prose(
        label=_("What happened? (optional)"),
        max_length=NOTE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    block = forms.BooleanField(
        label=_("Also block this player"),
        help_text=_("You will not see their chat or be seated with them."),
        required=False,
    )
