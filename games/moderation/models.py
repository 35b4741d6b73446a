from datetime import timedelta
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.table.models import Game

REASON_LENGTH = 300
NOTE_LENGTH = 500
NOTICE_LENGTH = 200
CLAIM_LASTS = timedelta(minutes=30)


class Case(models.Model):
    """All the reports about one player that a moderator has yet to decide on, or decided on together."""

    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="cases")
    name = models.CharField(max_length=150)  # the player's when it was opened
    urgency = models.PositiveIntegerField(default=0)
    opened_at = models.DateTimeField(default=timezone.now)
    claimed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    claimed_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player"], condition=Q(closed_at=None), name="one_open_case")]
        indexes = [models.Index(fields=["-urgency", "id"], condition=Q(closed_at=None), name="queue_of_cases")]

    def __str__(self) -> str:
        return f"case {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("admin:case", args=[self.pk])

    @property
    def holder(self) -> User | None:
        """A claim lapses, so that a moderator who walks away does not hold a case for ever."""
        return self.claimed_by if self.claimed_at and timezone.now() - self.claimed_at < CLAIM_LASTS else None


class Report(models.Model):
    """Its evidence is copied, as chat is pruned and accounts are deleted."""

    class Kind(models.TextChoices):
        ABUSE = "abuse", _("Abuse")
        COLLUSION = "collusion", _("Collusion")
        STALLING = "stalling", _("Stalling")
        BAD_NAME = "bad-name", _("Bad name")
        # The site raises these itself.
        ONE_WAY = "one-way", _("Coins flow one way")
        QUICK_RESIGNATIONS = "resignations", _("Quick resignations")
        FEEDERS = "feeders", _("Fed by new accounts")

    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    kind = models.CharField(max_length=12, choices=Kind)
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports_made")
    weight = models.PositiveSmallIntegerField()
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    table = models.JSONField(null=True)  # an evidence.Table
    line_id = models.BigIntegerField(null=True)  # the line of `chat` that was reported
    chat = models.JSONField(default=list)  # of evidence.Line
    payers = models.JSONField(default=list)  # of signs.Payer, in a report that the site raised
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ("view",)
        permissions = [("decide_report", "Can act on players, chat and tables"), ("adjust_coins", "Can adjust coins")]

    def __str__(self) -> str:
        return f"report {self.pk}"

    @property
    def quote(self) -> str:
        return next((line["text"] for line in self.chat if line["id"] == self.line_id), "")


def _unconstrained_user() -> "models.ForeignKey[Any, User | None]":
    """A row of the log cannot change, even when an account that it names is deleted."""
    return models.ForeignKey(User, models.DO_NOTHING, null=True, related_name="+", db_constraint=False)


class Action(models.Model):
    """One row of the log. The database refuses to change or delete it."""

    class Kind(models.TextChoices):
        WARN = "warn", _("Warning")
        MUTE = "mute", _("Muted in chat")
        NO_STAKES = "no-stakes", _("Barred from staked tables")
        BAN = "ban", _("Ban")
        LIFT = "lift", _("Sanction lifted")
        RENAME = "rename", _("Name changed")
        HIDE = "hide", _("Message hidden")
        SHOW = "show", _("Message restored")
        COINS = "coins", _("Coins adjusted")
        CLOSE_TABLE = "close-table", _("Table closed")
        CLOSE_CASE = "close-case", _("Case closed")
        REOPEN_CASE = "reopen-case", _("Case reopened")
        RESET_LINK = "reset-link", _("Reset link made")
        NOTICE = "notice", _("Notice changed")
        PAUSE_SIGN_UPS = "pause-sign-ups", _("Sign-ups paused")
        RESUME_SIGN_UPS = "resume-sign-ups", _("Sign-ups resumed")
        PAUSE_DEALS = "pause-deals", _("Deals paused")
        RESUME_DEALS = "resume-deals", _("Deals resumed")
        APPOINT = "appoint", _("Made a moderator")
        APPOINT_WITH_COINS = "appoint-coins", _("Made a moderator who may adjust coins")
        DISMISS = "dismiss", _("No longer a moderator")

    at = models.DateTimeField(default=timezone.now)
    by = _unconstrained_user()  # empty for the command line
    kind = models.CharField(max_length=16, choices=Kind)
    player = _unconstrained_user()
    reason = models.CharField(max_length=REASON_LENGTH)
    subject_id = models.BigIntegerField(null=True)  # the sanction, line, ledger entry, game or case
    details = models.JSONField(default=dict)
    undoes = models.OneToOneField("self", models.DO_NOTHING, null=True, related_name="undone_by")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.Kind(self.kind).label)  # get_kind_display translates every label to find one


class Switches(models.Model):
    """What the operator has set for the whole site. There is one row at most."""

    notice = models.CharField(max_length=NOTICE_LENGTH, blank=True)
    sign_ups_paused = models.BooleanField(default=False)
    deals_paused = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_row_of_switches")]

    def __str__(self) -> str:
        return "switches"


class Examined(models.Model):
    """A game lately looked at for leaving and coin passing, so that none is counted twice."""

    game_id = models.BigIntegerField(primary_key=True)
    ended_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"game {self.game_id}"


class Lapse(models.Model):
    """A public game that someone left or stalled."""

    user = models.ForeignKey(User, models.CASCADE, related_name="lapses")
    game_id = models.BigIntegerField()
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"lapse in game {self.game_id}"
