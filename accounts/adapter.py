"""Where this site differs from allauth's defaults."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.coins import ledger
from accounts.denial import Denied
from accounts.models import User
from accounts.registration import admitting

logger = logging.getLogger(__name__)

UNSAID = {f"account/messages/{name}.txt" for name in ("logged_in", "logged_out", "email_confirmation_sent")}


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": gettext_lazy("That name and password do not match."),
        "too_many_login_attempts": gettext_lazy("Too many wrong tries. Please wait five minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        admitting.send(User, guest=False)
        return True

    def login(self, request: HttpRequest, user: User) -> None:
        ledger.open_wallet(user)  # an account made by createsuperuser has none yet
        super().login(request, user)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:preferences")

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if message_template not in UNSAID:
            super().add_message(request, level, message_template, *args, **kwargs)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail could not be sent: %s", type(error).__name__)
            raise Denied(_("We could not send the email. Please try again later.")) from error

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        try:
            super().send_confirmation_mail(request, emailconfirmation, signup=False)  # one letter serves both
        except Denied as denial:  # the address is saved, and the sign-up must go on
            messages.error(request, str(denial))
        else:
            address = emailconfirmation.email_address.email
            messages.info(request, _("We have sent a link to %(email)s.") % {"email": address})
