"""What the panel shows."""

from uuid import uuid4

from django.core.paginator import Paginator
from django.db.models import Prefetch, QuerySet
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from accounts import names
from accounts.models import User, is_banned
from accounts.views import user_of
from games.moderation import authority, cases, dossier, log, measures, overview, switches, undoing
from games.moderation.models import Case, Report
from games.moderation.panel import forms

PAGE = 25
PREVIEW = 5


def dashboard(request: HttpRequest) -> HttpResponse:
    context = {
        "overview": overview.overview(user_of(request), timezone.now()),
        "cases": _queue(request)[:PREVIEW],
        "actions": log.newest_first()[:PREVIEW],
        "switches": switches.current(),
    }
    return render(request, "admin/dashboard.html", context)


def queue(request: HttpRequest) -> HttpResponse:
    return render(
        request, "admin/queue.html", {"page": Paginator(_queue(request), PAGE).get_page(request.GET.get("page"))}
    )


def _queue(request: HttpRequest) -> QuerySet[Case]:
    return cases.queue(user_of(request)).prefetch_related(Prefetch("reports", Report.objects.only("case", "kind")))


def case(request: HttpRequest, case_id: int) -> HttpResponse:
    found = get_object_or_404(cases.visible_to(user_of(request)), pk=case_id)
    return _case_screen(request, found.player, found)


def player(request: HttpRequest, user_id: int) -> HttpResponse:
    found = get_object_or_404(User, pk=user_id)
    return _case_screen(request, found, cases.queue(user_of(request)).filter(player=found).first())


def _past(request: HttpRequest, player: User, case: Case | None) -> HttpResponse:
    moderator = user_of(request)
    past = dossier.past_of(moderator, player, case)
    context = {"player": player, "past": past, "reversible": undoing.offered_to(moderator)}
    return render(request, "admin/past.html", context)


def _case_screen(request: HttpRequest, player: User | None, case: Case | None) -> HttpResponse:
    # The screen fetches these two parts of itself, so that the evidence does not wait for them.
    if player and "past" in request.GET:
        return _past(request, player, case)
    if player and "coins" in request.GET:
        return render(request, "admin/coins.html", {"flows": dossier.largest_flows(player, timezone.now())})
    moderator = user_of(request)
    evidence = dossier.complaints(case, request.GET.get("page")) if case else None
    closing = {"case": case.pk, "reports_seen": evidence.total} if case and evidence and not case.closed_at else {}
    context = {
        "player": player,
        "case": case,
        "name": player.username if player else case and case.name,
        "evidence": evidence,
        "dossier": dossier.dossier(moderator, player) if player else None,
        "needs_reset_link": player and moderator.is_superuser and measures.needs_reset_link(player),
        "sanction_form": forms.SanctionForm(initial=closing, auto_id="sanction-%s", label_suffix=""),
        "closing_form": forms.ClosingForm(initial=closing, auto_id="closing-%s", label_suffix=""),
        "rename_form": forms.RenameForm(auto_id="rename-%s", label_suffix=""),
        "coins_form": forms.CoinsForm(initial={"key": uuid4()}, auto_id="coins-%s", label_suffix=""),
        "reset_form": forms.ReasonForm(auto_id="reset-%s", label_suffix=""),
    }
    return render(request, "admin/case.html", context)


def players(request: HttpRequest) -> HttpResponse:
    form = forms.SearchForm(request.GET)
    name = form.cleaned_data["name"] if form.is_valid() else ""
    if name:
        found = User.objects.filter(skeleton_key__startswith=names.skeleton(name)).order_by("skeleton_key")
    else:
        found = User.objects.order_by("-pk")
    return render(request, "admin/players.html", {"name": name, "players": found.annotate(banned=is_banned())[:PAGE]})


def tables(request: HttpRequest) -> HttpResponse:
    only_stuck = "stuck" in request.GET
    games = overview.stuck(overview.live_games(), timezone.now()) if only_stuck else overview.live_games()
    page = Paginator(games, PAGE).get_page(request.GET.get("page"))
    return render(request, "admin/tables.html", {"page": page, "only_stuck": only_stuck})


def actions(request: HttpRequest) -> HttpResponse:
    form, rows = forms.LogForm(request.GET), log.newest_first()
    if form.is_valid() and form.cleaned_data["before"]:
        rows = rows.filter(pk__lt=form.cleaned_data["before"])
    shown = list(rows[: PAGE + 1])
    context = {
        "actions": shown[:PAGE],
        "older": shown[PAGE - 1].pk if shown[PAGE:] else None,
        "reversible": undoing.offered_to(user_of(request)),
    }
    return render(request, "admin/log.html", context)


def site(request: HttpRequest) -> HttpResponse:
    authority.require_operator(user_of(request))
    form = forms.SwitchesForm(initial=model_to_dict(switches.current()), label_suffix="")
    return render(request, "admin/site.html", {"form": form})
