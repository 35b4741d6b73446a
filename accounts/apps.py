from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks


def mail_needs_the_sites_address(**kwargs: Any) -> list[checks.Error]:
    """Otherwise a reset link would lead to whichever host the request for it named."""
    if settings.EMAIL_URL and not settings.SITE_URL:
        return [checks.Error("EMAIL_URL needs DURAK_SITE_URL, for the links in the mail.", id="accounts.E001")]
    return []


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        checks.register(mail_needs_the_sites_address)
