from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        from accounts.registration import admitting
        from games.moderation.switches import require_sign_ups

        admitting.connect(require_sign_ups)
