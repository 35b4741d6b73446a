"""Filing a report, which joins its player's open case and raises that case in the queue."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.denial import Denied
from accounts.models import User
from games.lobby.models import ChatLine
from games.moderation import evidence
from games.moderation.models import Case, Report

Kind = Report.Kind
BY_PLAYERS = (Kind.ABUSE, Kind.COLLUSION, Kind.STALLING, Kind.BAD_NAME)
WEIGHTS = {
    Kind.ABUSE: 40,
    Kind.FEEDERS: 36,
    Kind.COLLUSION: 30,
    Kind.QUICK_RESIGNATIONS: 26,
    Kind.BAD_NAME: 20,
    Kind.ONE_WAY: 16,
    Kind.STALLING: 10,
}


def report(reporter: User, player: User, kind: str, note: str = "", *, line: ChatLine | None = None) -> Report:
    """Sending the same report twice files it once."""
    if reporter == player:
        raise Denied(_("You cannot report yourself."))
    found = evidence.around_line(line) if line else evidence.about_player(player, reporter)
    weight = WEIGHTS[Kind(kind)] // (2 if reporter.is_guest else 1)  # a guest costs nothing to make
    with transaction.atomic():
        case = _open_case(player)
        made = {"reporter": reporter, "kind": kind, "note": note}
        if same := case.reports.filter(**made, line_id=found.line_id, game=found.game_id).first():
            return same
        return _add(Report(case=case, weight=weight, **made, **asdict(found)))


@transaction.atomic
def raise_sign(player: User, kind: Kind, payers: Sequence[object], game_id: int) -> Report:
    table = evidence.table_of(game_id)
    case = _open_case(player)
    return _add(Report(case=case, kind=kind, weight=WEIGHTS[kind], payers=payers, game_id=game_id, table=table))


def rank(case: Case) -> None:
    """Each reporter counts once, for their gravest report, so that one person cannot push a case up the queue."""
    gravest = case.reports.values("reporter").annotate(gravest=Max("weight")).values_list("gravest", flat=True)
    case.urgency = sum(gravest)
    case.save(update_fields=["urgency"])


def _open_case(player: User) -> Case:
    cases = Case.objects.select_for_update()
    return cases.get_or_create(player=player, closed_at=None, defaults={"name": player.username})[0]


def _add(report: Report) -> Report:
    report.save()
    rank(report.case)
    return report
