from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import User


def reset_link(request: HttpRequest, user: User) -> str:
    """A link that sets a new password once, within a day. It works whether or not mail is set up."""
    if user.is_guest:
        raise Denied(_("A guest has no password."))
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return request.build_absolute_uri(reverse("account_reset_password_from_key", kwargs=key))
