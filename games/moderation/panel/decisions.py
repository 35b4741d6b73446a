"""The panel's buttons. They are sent by htmx, so a refusal is a toast and what was typed stays in the form."""

from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render, resolve_url
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from accounts.denial import Denied
from accounts.models import Sanction, User
from accounts.replies import back, from_htmx
from accounts.views import user_of
from games.lobby.models import ChatLine
from games.moderation import authority, cases, measures, overview, switches, undoing
from games.moderation.models import Action, Case
from games.moderation.panel import forms


def claim_next(request: HttpRequest) -> HttpResponse:
    if case := cases.claim_next(user_of(request)):
        return _go(request, case)
    return _done(request, _("No case is free for you to take."))


def claim(request: HttpRequest, case_id: int) -> HttpResponse:
    cases.claim(user_of(request), _case(request, case_id))
    return _done(request, _("The case is yours."))


def release(request: HttpRequest, case_id: int) -> HttpResponse:
    cases.release(user_of(request), _case(request, case_id))
    return _go(request, "admin:queue")


def close_case(request: HttpRequest, case_id: int) -> HttpResponse:
    case, given = _case(request, case_id), _read(request, forms.ClosingForm)
    return _close(request, case, given["reason"], given["reports_seen"])


def sanction(request: HttpRequest, user_id: int) -> HttpResponse:
    player, given = get_object_or_404(User, pk=user_id), _read(request, forms.SanctionForm)
    length = forms.LENGTHS[given["length"]]
    measures.sanction(user_of(request), player, given["kind"], given["reason"], length=length)
    case = cases.queue(user_of(request)).filter(player=player, pk=given["case"] or 0).first()
    if case and "close" in request.POST:
        return _close(request, case, given["reason"], given["reports_seen"] or 0)
    return _done(request, _("The sanction is in force."))


def lift(request: HttpRequest, sanction_id: int) -> HttpResponse:
    measures.lift(user_of(request), get_object_or_404(Sanction, pk=sanction_id), _reason(request))
    return _done(request, _("The sanction is lifted."))


def rename(request: HttpRequest, user_id: int) -> HttpResponse:
    player, given = get_object_or_404(User, pk=user_id), _read(request, forms.RenameForm)
    measures.rename(user_of(request), player, given["name"], given["reason"])
    return _done(request, _("The player is now called %(name)s.") % {"name": player.username})


def adjust_coins(request: HttpRequest, user_id: int) -> HttpResponse:
    authority.require_right(user_of(request), authority.ADJUST_COINS)
    player, given = get_object_or_404(User, pk=user_id), _read(request, forms.CoinsForm)
    measures.adjust_coins(user_of(request), player, given["amount"], given["reason"], key=given["key"].hex)
    return _done(request, _("The coins are adjusted."))


def reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    authority.require_operator(user_of(request))
    player = get_object_or_404(User, pk=user_id)
    link = measures.reset_link(request, user_of(request), player, _reason(request))
    return render(request, "admin/reset_link.html", {"player": player, "link": link})


def hide(request: HttpRequest, line_id: int) -> HttpResponse:
    measures.hide(user_of(request), get_object_or_404(ChatLine, pk=line_id), _reason(request))
    return _done(request, _("The message is hidden."))


def close_table(request: HttpRequest, game_id: int) -> HttpResponse:
    measures.close_table(user_of(request), get_object_or_404(overview.without_cards(), pk=game_id), _reason(request))
    return _done(request, _("The game is closed, and any stakes are returned."))


def undo(request: HttpRequest, action_id: int) -> HttpResponse:
    undoing.undo(user_of(request), get_object_or_404(Action, pk=action_id), _reason(request))
    return _done(request, _("That is undone."))


def set_switches(request: HttpRequest) -> HttpResponse:
    authority.require_operator(user_of(request))
    switches.set_switches(user_of(request), **_read(request, forms.SwitchesForm))
    return _done(request, _("Saved."))


def _case(request: HttpRequest, case_id: int) -> Case:
    return get_object_or_404(cases.visible_to(user_of(request)), pk=case_id)


def _close(request: HttpRequest, case: Case, reason: str, reports_seen: int) -> HttpResponse:
    if not cases.close(user_of(request), case, reason, reports_seen=reports_seen):
        return _done(request, _("New reports have come in, so the case stays open until you have read them."))
    messages.success(request, _("The case is closed."))
    return _go(request, "admin:queue")


def _read(request: HttpRequest, form_class: type[Form]) -> dict[str, Any]:
    form = form_class(request.POST)
    for field in form:
        if field.errors:
            raise Denied(f"{field.label}: {field.errors[0]}")
    return form.cleaned_data


def _reason(request: HttpRequest) -> str:
    return str(_read(request, forms.ReasonForm)["reason"])


def _done(request: HttpRequest, sentence: str) -> HttpResponse:
    messages.success(request, sentence)
    return HttpResponseClientRefresh() if from_htmx(request) else back(request)


def _go(request: HttpRequest, to: Case | str) -> HttpResponse:
    return HttpResponseClientRedirect(resolve_url(to)) if from_htmx(request) else redirect(to)
