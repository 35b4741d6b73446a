import secrets
from base64 import b32encode

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.rules.shuffle import SEED_BYTES

CLOCKS = (15, 30, 60)
STAKES = (0, 10, 25, 50, 100, 250)
LINE_LENGTH = 200


def new_code() -> str:
    """80 random bits, in letters and digits that survive a messenger's formatting and a change of case."""
    return b32encode(secrets.token_bytes(10)).decode().lower()


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


class Status(models.TextChoices):
    WAITING = "waiting"  # before the first deal, and between games
    PLAYING = "playing"
    CLOSED = "closed"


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
    # The latest, until a newcomer sits down and the finished game is cleared away.
    game = models.OneToOneField("table.Game", models.SET_NULL, null=True, related_name="+")
    version = models.PositiveIntegerField(default=0)  # raised by every change that its page shows
    status = models.CharField(max_length=7, choices=Status, default=Status.WAITING)
    deals = models.PositiveIntegerField(default=0, db_default=0)  # tells a browser which game a hash was for
    games_played = models.PositiveIntegerField(default=0)  # to their end
    removed = models.JSONField(default=list)  # ids of the people whom a host sent away
    opened_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True)  # the end of a full table's countdown
    emptied_at = models.DateTimeField(null=True)  # when its last person went

    class Meta:
        indexes = [models.Index(fields=["status", "private"], name="rooms_by_status")]

    def __str__(self) -> str:
        return f"room {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("lobby:room", args=[self.code])


class Seat(models.Model):
    """A person or a bot in a room. The person who has sat longest, the one with the lowest id, is the host."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()  # during a game, the seat in that game
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="seat")
    bot = models.CharField(max_length=8, blank=True)
    entropy = models.CharField(max_length=64, blank=True)
    seen_at = models.DateTimeField(default=timezone.now)
    agreed = models.BooleanField(default=True)  # to the next deal, and so to its stake
    away = models.BooleanField(default=False)  # the sweep's reading of `seen_at`, between games
    duraks = models.PositiveIntegerField(default=0)  # the evening's score

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="one_sitter_a_seat")]

    def __str__(self) -> str:
        return f"seat {self.number} of room {self.room_id}"


class ChatLine(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="lines", db_index=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_lines")
    text = models.CharField(max_length=LINE_LENGTH)  # for a quick phrase, its English
    phrase = models.CharField(max_length=12, blank=True)  # a quick phrase is shown in each reader's language
    hidden = models.BooleanField(default=False)  # by a moderator
    said_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["room", "-id"], name="lines_of_a_room")]

    def __str__(self) -> str:
        return self.text
