from collections import Counter
from datetime import UTC, datetime

from django import template

from games.moderation.models import Case, Report

register = template.Library()


@register.filter
def tally(case: Case) -> list[tuple[str, int]]:
    """How many reports of each kind, the commonest first."""
    counts = Counter(report.kind for report in case.reports.all())
    return [(str(Report.Kind(kind).label), count) for kind, count in counts.most_common()]


@register.filter
def from_unix(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
