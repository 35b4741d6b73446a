from datetime import timedelta
from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts import sanctions
from accounts.denial import Denied
from accounts.models import Sanction, User
from accounts.replies import back, from_htmx

SEEN_EVERY = timedelta(minutes=5)
OPEN_TO_THE_BANNED = {
    "account_logout",
    "accounts:conduct",
    "accounts:privacy",
    "members:export",
    "members:delete",
    "set_language",
}


def _plain_text(sentence: str, status: int) -> HttpResponse:
    return HttpResponse(sentence, content_type="text/plain; charset=utf-8", status=status)


class DenialMiddleware(MiddlewareMixin):
    """Shows a refusal where the person is: as a toast, or as a message on the page they came from."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Denied):
            return None
        if from_htmx(request):
            return _plain_text(str(exception), exception.status)
        if request.method != "POST":  # going back could lead here again
            return render(request, "accounts/denied.html", {"sentence": exception}, status=exception.status)
        messages.error(request, str(exception))
        return back(request)


class StandingMiddleware(AuthenticationMiddleware):
    """Django's authentication, then the person's sanctions."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        super().process_request(request)
        if not request.session.session_key or not request.user.is_authenticated:
            return None
        _note_visit(request.user)
        in_force = list(sanctions.in_force(request.user))
        ban = next((sanction for sanction in in_force if sanction.kind == Sanction.Kind.BAN), None)
        if ban and _view_name(request) not in OPEN_TO_THE_BANNED:
            if from_htmx(request):
                return _plain_text(sanctions.explain(ban), HTTPStatus.FORBIDDEN)
            return render(request, "accounts/banned.html", {"ban": ban}, status=HTTPStatus.FORBIDDEN)
        request.unread_sanctions = [ban] if ban else [one for one in in_force if not one.acknowledged_at]  # type: ignore[attr-defined]
        return None


def _note_visit(user: User) -> None:
    now = timezone.now()
    if now - user.last_seen > SEEN_EVERY:
        user.last_seen = now
        User.objects.filter(pk=user.pk).update(last_seen=now)


def _view_name(request: HttpRequest) -> str:
    try:
        return resolve(request.path_info).view_name
    except Resolver404:
        return ""
