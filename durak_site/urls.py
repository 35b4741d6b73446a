from django.urls import include, path

from games.moderation.panel.site import panel

urlpatterns = [
    path("", include("games.lobby.urls")),
    path("", include("games.table.urls")),
    path("", include("games.history.urls")),
    path("", include("games.learn.urls")),
    path("", include("games.members.urls")),
    path("", include("games.moderation.urls")),
    path("", include("accounts.urls")),
    path("", include("accounts.coins.urls")),
    path("accounts/", include("accounts.allauth_urls")),
    path("admin/", panel.urls),
    path("language/", include("django.conf.urls.i18n")),
]
