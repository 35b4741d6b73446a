"""The requests that bring someone to a table, making a guest of a visitor on the way."""

from collections.abc import Callable
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from accounts import limits, names
from accounts.access import is_registered
from accounts.denial import Denied
from accounts.guests import ensure_user
from accounts.models import User
from accounts.replies import from_htmx
from games.lobby import filters, forms, matchmaking, seating
from games.lobby.admission import only_for_the_registered
from games.lobby.models import Room
from games.lobby.views.pages import find_room


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if from_htmx(request) else HttpResponseRedirect(url)


def _enter(request: HttpRequest, find_table: Callable[[User], Room], *, staked: bool = False) -> HttpResponse:
    if staked and not is_registered(request):
        raise Denied(only_for_the_registered())
    newcomer = not request.user.is_authenticated
    user = ensure_user(request, request.POST.get("name", ""))
    try:
        limits.spend("rooms", user)
        url = find_table(user).get_absolute_url()
    except Denied as refusal:
        if not (newcomer and from_htmx(request)):
            raise
        # Logging in changed the CSRF token, so the page they are on would refuse their next click.
        messages.error(request, str(refusal))
        return HttpResponseClientRefresh()
    if not newcomer and HtmxDetails(request).current_url_abs_path == url:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)  # the room's socket shows them their seat
    return go_to(request, url)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    return _enter(request, matchmaking.play_now)


@require_POST
def quick_match(request: HttpRequest) -> HttpResponse:
    wanted = filters.parse(request.POST)
    return _enter(request, lambda user: matchmaking.quick_match(user, wanted), staked=("stake", "coins") in wanted)


@require_POST
def sit(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(code)

    def take_a_seat(user: User) -> Room:
        seating.sit(room, user)
        return room

    return _enter(request, take_a_seat, staked=bool(room.stake))


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = forms.RoomForm(posted, initial={"private": request.GET.get("private") == "true"})
    if form.is_valid():
        terms = form.cleaned_data
        try:
            return _enter(request, lambda host: seating.open_room(host, **terms), staked=bool(terms["stake"]))
        except Denied as refusal:
            form.add_error(None, str(refusal))
    guidance = forms.guidance(may_stake=is_registered(request))
    return render(request, "lobby/new.html", {"form": form, "guidance": guidance, "name_length": names.LONGEST})
