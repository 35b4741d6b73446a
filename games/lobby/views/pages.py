from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import blocks, names
from accounts.access import is_registered
from games.lobby import filters, invitation, panels, rows, seating, snapshot
from games.lobby.facts import room_facts, stake_words
from games.lobby.listing import catalogue, select
from games.lobby.models import LINE_LENGTH, Room, Status
from games.lobby.phrases import PHRASES
from games.table.page import table_html


def find_room(code: str) -> Room:
    return get_object_or_404(Room, code=code.lower())


def _room_left(request: HttpRequest) -> Room | None:
    return seating.room_left_by(request.user) if request.user.is_authenticated else None


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    lists = rows.whole(select(catalogue.current(), filters.EVERY_TABLE, rows.HOME_ROWS))
    context = {"lists": lists, "brief": True, "query": "brief=1", "room_left": _room_left(request)}
    return render(request, "lobby/home.html", context)


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    wanted = filters.parse(request.GET)
    context = {
        "lists": rows.whole(select(catalogue.current(), wanted, rows.LOBBY_ROWS)),
        "filters": filters.FilterForm(initial=dict(wanted)),
        "query": filters.as_query(wanted),
        "room_left": _room_left(request),
    }
    return render(request, "lobby/lobby.html", context)


@require_safe
def room(request: HttpRequest, code: str) -> HttpResponse:
    found = find_room(code)
    room, user_id = snapshot.take(found), request.user.pk
    seated, terms = user_id in room.seated, room.terms
    drawn = panels.fragments(room, user_id if seated else None)
    title = _("Private table for %(seats)d") if terms.private else _("Table for %(seats)d")
    context = {
        "room": room,
        "title": title % {"seats": terms.size},
        "stake": stake_words(terms.stake),
        "facts": rows.facts_html(terms, get_language()),
        "summary": [stake_words(terms.stake), *(fact.words for fact in room_facts(terms))],
        "table": table_html(room, user_id),
        "panel": drawn["room"],
        "chat_lines": drawn["chat-lines"],
        "blocked": sorted(blocks.blocked_by(user_id)) if user_id else (),
        "room_left": _room_left(request) if room.status == Status.PLAYING and not seated else None,
        "link": invitation.link(request, found),
        "only_this_computer": invitation.only_this_computer(request),
        "registered": is_registered(request),
        "phrases": PHRASES,
        "line_length": LINE_LENGTH,
        "name_length": names.LONGEST,
        "now": timezone.now(),
    }
    return render(request, "lobby/room.html", context)


@require_safe
def qr(request: HttpRequest, code: str) -> HttpResponse:
    return HttpResponse(invitation.qr_code(invitation.link(request, find_room(code))), content_type="image/svg+xml")
