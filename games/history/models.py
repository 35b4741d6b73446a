from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

PROVISIONAL_GAMES = 10
ESTABLISHED = Q(rated_games__gte=PROVISIONAL_GAMES)
PROVISIONAL = Q(rated_games__gt=0, rated_games__lt=PROVISIONAL_GAMES)


class Standing(models.Model):
    """A player's rating and running totals, so that no page has to read through their games."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="standing")
    games = models.PositiveIntegerField()  # played to a result
    duraks = models.PositiveIntegerField()
    fair_duraks = models.FloatField()  # their part of each game's durak, had it been chosen by lot
    rated_games = models.PositiveIntegerField()
    rating = models.FloatField()  # openskill's mu
    deviation = models.FloatField()  # and its sigma

    class Meta:
        indexes = [
            models.Index(fields=["-rating"], condition=ESTABLISHED, name="established_ratings"),
            models.Index(fields=["-rating"], condition=PROVISIONAL, name="provisional_ratings"),
        ]

    def __str__(self) -> str:
        return f"standing of user {self.pk}"

    @property
    def provisional(self) -> bool:
        return self.rated_games < PROVISIONAL_GAMES

    @property
    def durak_percent(self) -> int:
        return round(100 * self.duraks / self.games)

    @property
    def fair_percent(self) -> int:
        return round(100 * self.fair_duraks / self.games)


class Review(models.Model):
    """The Mentor's way through one player's moves in one game."""

    player = models.OneToOneField("table.Player", models.CASCADE, primary_key=True, related_name="review")
    moves = models.PositiveIntegerField()  # how many there are to judge
    judged = models.PositiveIntegerField(default=0)
    mistakes = models.JSONField(default=list)  # the costliest so far, as reviews.judge_next writes them
    queued_at = models.DateTimeField(default=timezone.now)  # when a task was last sent for the next moves

    def __str__(self) -> str:
        return f"review of player {self.pk}"

    @property
    def finished(self) -> bool:
        return self.judged >= self.moves
