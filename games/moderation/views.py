from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import blocks, limits
from accounts.denial import Denied
from accounts.models import User
from accounts.views import user_of
from games.lobby import seating
from games.lobby.models import ChatLine
from games.moderation import evidence, reports
from games.moderation.forms import ReportForm, TargetForm


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def report(request: HttpRequest) -> HttpResponse:
    reporter = user_of(request)
    player, line = _target(request, reporter)
    posted = request.POST if request.method == "POST" else None
    form = ReportForm(posted, initial={"kind": reports.Kind.ABUSE} if line else None, label_suffix="")
    if form.is_valid():
        try:
            limits.spend("reports", request)
            reports.report(reporter, player, form.cleaned_data["kind"], form.cleaned_data["note"], line=line)
            if form.cleaned_data["block"]:
                blocks.block(reporter, player)
        except Denied as refusal:  # shown on the form, which keeps what was typed
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Thank you. A moderator will look at your report."))
            return redirect(seating.room_of(reporter) or "/")
    return render(request, "moderation/report.html", {"form": form, "player": player, "line": line})


def _target(request: HttpRequest, reporter: User) -> tuple[User, ChatLine | None]:
    target = TargetForm(request.GET)
    if not target.is_valid():
        raise Http404
    if line_id := target.cleaned_data["line"]:
        line = get_object_or_404(evidence.lines_seen_by(reporter), pk=line_id)
        return line.author, line
    return get_object_or_404(User, pk=target.cleaned_data["player"]), None
