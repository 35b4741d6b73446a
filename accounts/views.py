from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import blocks, sanctions
from accounts.access import may_use_two_factor
from accounts.forms import PreferencesForm
from accounts.guests import ensure_user
from accounts.models import User
from accounts.replies import back, done, from_htmx


def user_of(request: HttpRequest) -> User:
    """For views behind login_required."""
    return cast(User, request.user)


@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    user = request.user if request.user.is_authenticated else User()
    chosen = {name: getattr(user, name) for name in User.PREFERENCES} | {"language": translation.get_language()}
    form = PreferencesForm(request.POST if request.method == "POST" else None, initial=chosen)
    if form.is_valid():
        return _save_preferences(request, form.cleaned_data)
    context: dict[str, Any] = {"form": form}
    if user.pk:
        context["blocked"] = User.objects.filter(blocked_by__blocker=user).order_by("username")
        context["two_factor"] = may_use_two_factor(user)
        context["sanctions"] = sanctions.in_force(user).exclude(kind=sanctions.Kind.WARN)
    return render(request, "accounts/preferences.html", context)


def _save_preferences(request: HttpRequest, chosen: dict[str, Any]) -> HttpResponse:
    with translation.override(chosen["language"]):
        User.objects.filter(pk=ensure_user(request).pk).update(**{name: chosen[name] for name in User.PREFERENCES})
        messages.success(request, _("Saved."))
    response = redirect("accounts:preferences")
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, chosen["language"], settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    return response


@require_POST
@login_required
def block(request: HttpRequest, user_id: int) -> HttpResponse:
    other = get_object_or_404(User, pk=user_id)
    blocks.block(user_of(request), other)
    return done(request, _("You have blocked %(name)s.") % {"name": other.username})


@require_POST
@login_required
def unblock(request: HttpRequest, user_id: int) -> HttpResponse:
    other = get_object_or_404(User, pk=user_id)
    blocks.unblock(user_of(request), other)
    return done(request, _("You have unblocked %(name)s.") % {"name": other.username})


@require_POST
@login_required
def acknowledge(request: HttpRequest, sanction_id: int) -> HttpResponse:
    sanctions.acknowledge(user_of(request), sanction_id)
    return HttpResponse() if from_htmx(request) else back(request)
