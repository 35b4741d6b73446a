from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import setup_user_email
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names, registration
from accounts.coins.ledger import STARTING_COINS
from accounts.models import User

AS_TYPED = {"autocapitalize": "none", "spellcheck": "false", "autofocus": True}


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name")
        self.fields["login"].widget.attrs.update(AS_TYPED)

    def clean_login(self) -> str:
        """The account's own spelling, so that all spellings share one count of wrong tries."""
        typed: str = self.cleaned_data["login"]
        return User.objects.named(typed).values_list("username", flat=True).first() or typed


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        visitor = context.request.user
        self.guest: User | None = visitor if visitor.is_authenticated and visitor.is_guest else None
        name, email = self.fields["username"], self.fields["email"]
        name.label, name.help_text = _("Name"), _("What other players see. Any alphabet.")
        name.widget.attrs.update(AS_TYPED)
        if self.guest and not names.is_reserved(self.guest.username):
            name.initial = self.guest.username
        email.label, email.help_text = _("Email (optional)"), _("Only for resetting a forgotten password.")
        if not settings.EMAIL_URL:
            del self.fields["email"]

    def clean_username(self) -> str:
        return registration.free_name(self.cleaned_data["username"], self.guest)

    def save(self, request: HttpRequest) -> User:
        given = self.cleaned_data
        user = registration.register(
            given["username"], given["password1"], email=given.get("email", ""), guest=self.guest
        )
        setup_user_email(request, user, [])
        messages.success(request, _("Welcome! You have %(coins)d coins to play with.") % {"coins": STARTING_COINS})
        return user


class PreferencesForm(forms.Form):
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES, widget=forms.RadioSelect)
    four_colours = forms.BooleanField(
        label=_("Four-colour deck"), help_text=_("Each suit has a colour of its own."), required=False
    )
    sound = forms.BooleanField(
        label=_("Sounds"), help_text=_("Quiet sounds for cards and for your turn."), required=False
    )
    auto_pass = forms.BooleanField(
        label=_("Pass for me when I have nothing to add"),
        help_text=_("Among people this can hint at your hand. Always on against bots, and never at tricky tables."),
        required=False,
    )


class PasswordCheckForm(forms.Form):
    """Asks for the password before something that cannot be undone. A guest has none to ask for."""

    password = forms.CharField(
        label=_("Password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
