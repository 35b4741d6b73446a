"""Who may open which of the account pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from allauth.account.utils import get_next_redirect_url
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect

from accounts.models import User

View = Callable[..., HttpResponse]


def _guarded(view: View, turn_away: Callable[[HttpRequest], HttpResponse | None]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return turn_away(request) or view(request, **kwargs)

    return guarded


def is_registered(request: HttpRequest) -> bool:
    return request.user.is_authenticated and not request.user.is_guest


def visitors_and_guests(view: View) -> View:
    def turn_away(request: HttpRequest) -> HttpResponse | None:
        return HttpResponseRedirect(get_next_redirect_url(request) or "/") if is_registered(request) else None

    return _guarded(view, turn_away)


def registered_only(view: View) -> View:
    def turn_away(request: HttpRequest) -> HttpResponse | None:
        return redirect("account_signup") if cast(User, request.user).is_guest else None

    return login_required(_guarded(view, turn_away))


def may_use_two_factor(user: User) -> bool:
    """Staff, and former staff for as long as they have a second factor to turn off."""
    return user.is_staff or bool(is_mfa_enabled(user))


def staff_only(view: View) -> View:
    def turn_away(request: HttpRequest) -> None:
        if not may_use_two_factor(cast(User, request.user)):
            raise PermissionDenied

    return login_required(_guarded(view, turn_away))


def needs_mail(view: View) -> View:
    def turn_away(request: HttpRequest) -> None:
        if not settings.EMAIL_URL:
            raise Http404

    return _guarded(view, turn_away)
