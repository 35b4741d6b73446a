"""What a seated player does from the room page. The room's socket shows the outcome."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.denial import Denied
from accounts.models import User
from accounts.replies import from_htmx
from games.bots import Level
from games.lobby import chat, seating, starting
from games.lobby.forms import BotForm, EntropyForm
from games.lobby.models import Room
from games.lobby.views.doors import go_to
from games.lobby.views.pages import find_room


def at_table(act: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """Calls `act(request, room, user)`. One that returns nothing leaves the person on the room's page."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, code: str, **more: int) -> HttpResponse:
        room = find_room(code)
        if not request.user.is_authenticated:
            raise Denied(_("You are not sitting at this table."))
        if response := act(request, room, request.user, **more):
            return response
        return HttpResponse(status=HTTPStatus.NO_CONTENT) if from_htmx(request) else redirect(room)

    return view


@at_table
def leave(request: HttpRequest, room: Room, user: User) -> HttpResponse:
    seating.leave(room, user)
    return go_to(request, reverse("lobby:lobby"))


@at_table
def stand_up(request: HttpRequest, room: Room, user: User) -> HttpResponse:
    seating.stand_up(room, user)
    return go_to(request, reverse("lobby:lobby"))


@at_table
def agree(request: HttpRequest, room: Room, user: User) -> None:
    starting.agree(room, user)


@at_table
def start(request: HttpRequest, room: Room, user: User) -> None:
    starting.start(room, user)


@at_table
def start_with_bots(request: HttpRequest, room: Room, user: User) -> None:
    starting.start(room, user, fill_with=Level.REGULAR)


@at_table
def add_bot(request: HttpRequest, room: Room, user: User) -> None:
    form = BotForm(request.POST)
    if not form.is_valid():
        raise Denied(_("There is no such bot."))
    seating.add_bot(room, user, form.cleaned_data["level"])


@at_table
def remove(request: HttpRequest, room: Room, user: User, seat_id: int) -> None:
    seating.remove(room, user, seat_id)


@at_table
def say(request: HttpRequest, room: Room, user: User) -> None:
    if phrase := request.POST.get("phrase"):
        chat.say_phrase(room, user, phrase)
    else:
        chat.say(room, user, request.POST.get("text", ""))


@at_table
def entropy(request: HttpRequest, room: Room, user: User) -> HttpResponse:
    form = EntropyForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"kept": False, "errors": form.errors}, status=HTTPStatus.BAD_REQUEST)
    return JsonResponse({"kept": starting.add_entropy(room, user, **form.cleaned_data)})
