from django.db import models


class Pulse(models.Model):
    """When something last happened that the clocks depend on."""

    class Name(models.TextChoices):
        WEB = "web"  # a web process was serving
        SWEEP = "sweep"  # the clocks were swept
        OUTAGE = "outage"  # a gap in either ended

    name = models.CharField(primary_key=True, max_length=8, choices=Name)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
