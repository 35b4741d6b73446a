from django.db import models


class Pulse(models.Model):
    """When something last happened that the clocks depend on."""

    class Name(models.TextChoices):
        SWEEP = "sweep"  # the clocks were swept
        OUTAGE = "outage"  # a gap in the sweeps, or in some web process's service, ended

    name = models.CharField(primary_key=True, max_length=8, choices=Name)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class WebProcess(models.Model):
    """A web process that is serving, or whose silence the sweep has yet to act on."""

    id = models.UUIDField(primary_key=True)
    stamped_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.pk)
