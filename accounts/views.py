from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import blocks, sanctions
from accounts.models import User
from accounts.replies import back, done, from_htmx


def user_of(request: HttpRequest) -> User:
    """For views behind login_required."""
    return cast(User, request.user)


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
