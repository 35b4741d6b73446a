from django.db import models
from django.utils import timezone


class Audit(models.Model):
    """The latest check of the coins."""

    at = models.DateTimeField(default=timezone.now)
    faults = models.JSONField(default=list)  # sentences; none when the books are right

    def __str__(self) -> str:
        return f"audit of {self.at:%Y-%m-%d %H:%M}"
