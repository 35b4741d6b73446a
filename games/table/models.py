from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_noop


class Closure(models.TextChoices):
    """Why a game was closed unfinished."""

    ABANDONED = "abandoned", gettext_noop("Everyone left, so the game was closed.")
    MODERATOR = "moderator", gettext_noop("A moderator closed this game.")


class Game(models.Model):
    """A deal and, in its steps, everything that followed. `deal` and `seed` are secret until it has ended."""

    room = models.ForeignKey("lobby.Room", models.SET_NULL, null=True, related_name="games")
    deal = models.JSONField()  # a record with no moves
    seed = models.CharField(max_length=64, unique=True)
    entropy = models.JSONField()  # each seat's randomness, or null
    stake = models.PositiveIntegerField(default=0)
    clock = models.PositiveSmallIntegerField(null=True)  # seconds; none for a person alone against bots
    private = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    mentor = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    durak = models.PositiveSmallIntegerField(null=True)  # a seat; none for a draw or a closed game
    closed = models.CharField(max_length=12, choices=Closure, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(ended_at=None), name="live_games"),
            models.Index(fields=["ended_at"], condition=models.Q(ended_at__isnull=False), name="ended_games"),
        ]

    def __str__(self) -> str:
        return f"game {self.pk}"


class Player(models.Model):
    """A person or a bot in one seat of one game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="players", db_index=False)
    seat = models.PositiveSmallIntegerField()
    # Empty for a bot, and for a guest who has been cleaned up.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="plays", db_index=False)
    bot = models.CharField(max_length=8, blank=True)  # its level
    # The rest is written when the game ends.
    coins = models.IntegerField(default=0)  # won or lost, net of the stake
    left = models.BooleanField(default=False)  # left or ran out of time, and did not return
    rating = models.FloatField(null=True)  # after a rated game
    rating_change = models.FloatField(null=True)
    provisional = models.BooleanField(default=False, db_default=False)  # that rating rested on few games

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_player_a_seat")]
        indexes = [models.Index(fields=["user", "-game"], name="games_of_a_user")]

    def __str__(self) -> str:
        return f"seat {self.seat} of game {self.game_id}"


class Step(models.Model):
    """One line of a game's append-only log. Its key settles every race between processes."""

    pk = models.CompositePrimaryKey("game_id", "number")
    game = models.ForeignKey(Game, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()  # the game's version after it; the deal is 0
    text = models.CharField(max_length=24)  # a move as a record writes it, or one of the table's own steps
    by = models.CharField(max_length=6)  # see state.By
    at = models.FloatField()  # Unix time
    due_at = models.FloatField()  # when the sweep must step in if nothing follows

    def __str__(self) -> str:
        return f"step {self.number} of game {self.game_id}"
