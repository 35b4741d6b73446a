from allauth.account.decorators import secure_admin_login
from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, path
from django.views.decorators.http import require_POST, require_safe
from django.views.generic import RedirectView

from accounts.access import View
from games.moderation import authority
from games.moderation.panel import decisions, pages

PAGES: list[tuple[str, View, str]] = [
    ("", pages.dashboard, "index"),
    ("queue/", pages.queue, "queue"),
    ("cases/<int:case_id>/", pages.case, "case"),
    ("players/", pages.players, "players"),
    ("players/<int:user_id>/", pages.player, "player"),
    ("tables/", pages.tables, "tables"),
    ("log/", pages.actions, "log"),
    ("site/", pages.site, "site"),
]
DECISIONS: list[tuple[str, View]] = [
    ("queue/next/", decisions.claim_next),
    ("cases/<int:case_id>/claim/", decisions.claim),
    ("cases/<int:case_id>/release/", decisions.release),
    ("cases/<int:case_id>/close/", decisions.close_case),
    ("players/<int:user_id>/sanction/", decisions.sanction),
    ("players/<int:user_id>/rename/", decisions.rename),
    ("players/<int:user_id>/coins/", decisions.adjust_coins),
    ("players/<int:user_id>/reset-link/", decisions.reset_link),
    ("sanctions/<int:sanction_id>/lift/", decisions.lift),
    ("lines/<int:line_id>/hide/", decisions.hide),
    ("tables/<int:game_id>/close/", decisions.close_table),
    ("log/<int:action_id>/undo/", decisions.undo),
    ("site/switch/", decisions.set_switches),
]


class Panel(AdminSite):
    """Has these pages and no others.

    A registered model's pages would show a superuser seeds and password hashes, and change rows with no reason given.
    """

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and request.user.has_perm(authority.VIEW)

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("login/", secure_admin_login(self._enter), name="login"),
            path("logout/", RedirectView.as_view(pattern_name="account_logout"), name="logout"),
            *(path(route, self.admin_view(require_safe(view)), name=name) for route, view, name in PAGES),
            *(path(route, self.admin_view(require_POST(view)), name=view.__name__) for route, view in DECISIONS),
        ]

    def _enter(self, request: HttpRequest) -> HttpResponse:
        """The admin's own login form is never shown: it knows nothing of rate limits or a second factor."""
        if not self.has_permission(request):
            raise PermissionDenied
        return redirect("admin:index")


panel = Panel()
