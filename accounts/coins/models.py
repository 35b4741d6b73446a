"""The books. The database itself keeps them: see the triggers in migrations/0002_guards.py."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.reasons import LONGEST_REASON


class Wallet(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="wallet")
    balance = models.PositiveBigIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return f"wallet {self.pk}"


class Pot(models.Model):
    """The coins held for one game."""

    game_id = models.BigIntegerField(primary_key=True)
    balance = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        indexes = [models.Index(fields=["game_id"], condition=Q(balance__gt=0), name="unsettled_pots")]

    def __str__(self) -> str:
        return f"pot of game {self.game_id}"


class Entry(models.Model):
    """Both sides of one movement: the wallet gains `amount`, and the pot, or with no pot the bank, loses it."""

    class Kind(models.TextChoices):
        WELCOME = "welcome", _("Starting coins")
        TOP_UP = "top-up", _("Daily top-up")
        CORRECTION = "correction", _("Correction")
        STAKE = "stake", _("Stake")
        SHARE = "share", _("Share of the pot")
        REFUND = "refund", _("Stake returned")

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="entries", db_index=False)
    pot = models.ForeignKey(Pot, models.PROTECT, null=True, related_name="entries")  # pot_id is the game's id
    key = models.CharField(max_length=64)  # names the event, which can then happen to a wallet only once
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.BigIntegerField()
    balance = models.PositiveBigIntegerField()  # the wallet's, after this entry
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    # No constraint, because an entry may not change even when its author's account is deleted.
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["wallet", "-id"], name="entries_of_a_wallet")]
        constraints = [
            models.UniqueConstraint(fields=["wallet", "key"], name="one_entry_an_event"),
            models.CheckConstraint(
                name="entry_fits_its_kind",
                condition=Q(kind__in=["welcome", "top-up"], pot=None, amount__gt=0)
                | (Q(kind="correction", pot=None) & ~Q(amount=0) & ~Q(reason=""))
                | Q(kind="stake", pot__isnull=False, amount__lt=0)
                | Q(kind__in=["share", "refund"], pot__isnull=False, amount__gt=0),
            ),
        ]

    def __str__(self) -> str:
        return f"entry {self.pk}"

    @property
    def size(self) -> int:
        return abs(self.amount)
