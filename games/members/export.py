"""Everything the site keeps about one person, for them to take away."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import F

from accounts.coins.models import Entry
from accounts.models import User
from games.history.models import Standing
from games.lobby.models import ChatLine
from games.table.models import Player


def data_of(user: User) -> dict[str, Any]:
    """Holds no card: a finished game's record is at its replay, and a live game is left out."""
    games = Player.objects.filter(user=user, game__ended_at__isnull=False).order_by("game_id")
    about_the_game = {name: F(f"game__{name}") for name in ("started_at", "ended_at", "stake", "durak", "closed")}
    entries = Entry.objects.filter(wallet__user=user).order_by("pk")
    sanctions = user.sanctions.order_by("pk")
    return {
        "name": user.username,
        "guest": user.is_guest,
        "joined": user.date_joined,
        "last_login": user.last_login,
        "last_seen": user.last_seen,
        "email": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "preferences": {name: getattr(user, name) for name in User.PREFERENCES},
        "blocked": list(user.blocks.values_list("blocked__username", flat=True)),
        "sanctions": list(sanctions.values("kind", "reason", "new_name", "imposed_at", "until", "lifted_at")),
        "wallet": list(entries.values("at", "kind", "amount", "balance", "reason", game=F("pot_id"))),
        "games": list(games.values("game", "seat", "coins", "left", "rating", "rating_change", **about_the_game)),
        "standing": Standing.objects.filter(user=user).values("games", "duraks", "rated_games", "rating").first(),
        "reports_made": list(user.reports_made.order_by("pk").values("made_at", "kind", "note")),
        "chat": list(ChatLine.objects.filter(author=user).order_by("pk").values("said_at", "text", "hidden")),
    }
