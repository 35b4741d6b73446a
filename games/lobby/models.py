import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.rules.shuffle import SEED_BYTES


def new_code() -> str:
    return secrets.token_urlsafe(12)


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


class Room(models.Model):
    """A place where games are played one after another, under the same settings."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    rules = models.JSONField(default=dict)
    size = models.PositiveSmallIntegerField()
    stake = models.PositiveIntegerField(default=0)
    clock = models.PositiveSmallIntegerField(default=30)
    private = models.BooleanField(default=False)
    mentor = models.BooleanField(default=False)
    seed = models.CharField(max_length=2 * SEED_BYTES, default=new_seed)  # of the next deal; secret
    game = models.OneToOneField("table.Game", models.SET_NULL, null=True, related_name="+")  # the latest
    version = models.PositiveIntegerField(default=0)  # raised by every change that its page shows

    def __str__(self) -> str:
        return f"room {self.pk}"


class Seat(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="seat")
    bot = models.CharField(max_length=8, blank=True)
    entropy = models.CharField(max_length=64, blank=True)
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="one_sitter_a_seat")]

    def __str__(self) -> str:
        return f"seat {self.number} of room {self.room_id}"
