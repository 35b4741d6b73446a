from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up

        from accounts import blocks
        from games.lobby.rooms import redraw_for

        blocks.changed.connect(redraw_for)
        user_signed_up.connect(redraw_for)
