from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.reasons import LONGEST_REASON


class Users(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """Whoever has this name, in any case or look-alike spelling."""
        return self.filter(skeleton_key=names.skeleton(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    PREFERENCES = ("four_colours", "sound", "auto_pass")

    username = models.CharField(_("name"), max_length=names.LONGEST, unique=True, validators=[names.validate_spelling])
    skeleton_key = models.TextField(unique=True, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    is_guest = models.BooleanField(default=False)
    last_seen = models.DateTimeField(default=timezone.now, db_index=True)  # to within a few minutes
    four_colours = models.BooleanField(default=False)
    sound = models.BooleanField(default=True)
    auto_pass = models.BooleanField(default=False)  # among people; against bots it is always on

    objects: ClassVar[Users] = Users()

    def save(self, **options: Any) -> None:
        self.skeleton_key = names.skeleton(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "skeleton_key"}
        super().save(**options)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class Session(AbstractBaseSession):
    """Django's session with its login copied into columns, so that thousands can be checked in one query."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="sessions")
    auth_hash = models.CharField(max_length=64, blank=True)

    @classmethod
    def get_session_store_class(cls) -> type[SessionBase]:
        from accounts.sessions import SessionStore

        return SessionStore


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> "SanctionQuerySet":
        return self.filter(Q(until=None) | Q(until__gt=timezone.now()), lifted_at=None)


class Sanction(models.Model):
    class Kind(models.TextChoices):
        WARN = "warn", _("Warning")
        MUTE = "mute", _("Muted in chat")
        NO_STAKES = "no-stakes", _("Barred from staked tables")
        COOL_DOWN = "cool-down", _("Wait before public tables")
        BAN = "ban", _("Ban")

    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.CharField(max_length=LONGEST_REASON)
    # For the warning that comes with a rename.
    new_name = models.CharField(max_length=names.LONGEST, blank=True, db_default="", default="")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # empty when automatic
    imposed_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True)  # empty for no end
    lifted_at = models.DateTimeField(null=True)
    acknowledged_at = models.DateTimeField(null=True)

    objects = SanctionQuerySet.as_manager()

    def __str__(self) -> str:
        return self.get_kind_display()


def is_banned(user_field: str = "pk") -> Exists:
    """For a query of rows that name a user in this field."""
    return Exists(Sanction.objects.in_force().filter(user=OuterRef(user_field), kind=Sanction.Kind.BAN))


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_a_pair"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="nobody_blocks_themselves"),
        ]

    def __str__(self) -> str:
        return f"{self.blocker_id} blocks {self.blocked_id}"
