from django.db import models


class Pulse(models.Model):
    """When something last happened that the clocks depend on."""

    class Name(models.TextChoices):
        WEB = "web"  # any web process ticked
        SWEEP = "sweep"  # the clocks were swept
        OUTAGE = "outage"  # the sweep noticed a gap in either

    name = models.CharField(primary_key=True, max_length=8, choices=Name)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
