"""Everything that the case screen shows about one player."""

from dataclasses import dataclass
from datetime import datetime

from django.core.paginator import Page, Paginator
from django.db.models import OuterRef, Prefetch, Subquery

from accounts import sanctions
from accounts.coins import ledger
from accounts.models import Sanction, User
from games.lobby.models import ChatLine
from games.moderation import authority, cases, log, overview, signs
from games.moderation.evidence import Line
from games.moderation.models import Action, Case, Report
from games.table.models import Game, Player

SHOWN = 10
SHOWN_ACTIONS = 30
REPORTS_A_PAGE = 5  # each may bring forty lines of chat


@dataclass(frozen=True)
class Dossier:
    obstacle: str
    balance: int
    in_force: list[Sanction]


def dossier(moderator: User, player: User) -> Dossier:
    return Dossier(
        obstacle=authority.obstacle(moderator, player),
        balance=ledger.balance(player),
        in_force=list(sanctions.in_force(player).exclude(kind=Sanction.Kind.WARN)),
    )


@dataclass(frozen=True)
class Past:
    waits: list[Sanction]  # automatic, and so not in the log
    actions: list[Action]
    other_cases: list[Case]
    games: list[Game]
    lines: list[ChatLine]


def past_of(moderator: User, player: User, case: Case | None) -> Past:
    last_games = Player.objects.filter(user=player).order_by("-game").values_list("game", flat=True)[:SHOWN]
    closings = Action.objects.filter(player=player, kind=Action.Kind.CLOSE_CASE, subject_id=OuterRef("pk"))
    others = cases.visible_to(moderator).filter(player=player).exclude(pk=case.pk if case else 0)
    # What is said in a private room reaches moderators only through a report.
    in_public = ChatLine.objects.filter(author=player, room__private=False)
    return Past(
        waits=list(player.sanctions.filter(kind=Sanction.Kind.COOL_DOWN).order_by("-pk")[:SHOWN]),
        actions=list(log.newest_first().filter(player=player)[:SHOWN_ACTIONS]),
        other_cases=list(
            others.annotate(outcome=Subquery(closings.order_by("-pk").values("reason")[:1]))
            .prefetch_related(Prefetch("reports", Report.objects.only("case", "kind")))
            .order_by("-pk")[:SHOWN]
        ),
        games=list(overview.without_cards().filter(pk__in=list(last_games)).order_by("-pk")),
        lines=list(in_public.order_by("-pk")[:SHOWN]),
    )


def largest_flows(player: User, now: datetime) -> list[signs.Payer]:
    return [flow.copy() for flow in signs.flows(player, now)[:SHOWN]]


@dataclass(frozen=True)
class Complaints:
    reports: Page[Report]
    total: int
    conversations: list[list[Line]]
    reported: set[int]  # the ids of lines
    hidden: set[int]
    showing: set[int]  # neither hidden nor pruned
    ended: set[int]  # of the reports' games, those that have a replay


def complaints(case: Case, page: str | None = None) -> Complaints:
    """The gravest reports first."""
    pages = Paginator(case.reports.select_related("reporter").order_by("-weight", "pk"), REPORTS_A_PAGE)
    reports = pages.get_page(page)
    games = Game.objects.filter(pk__in={report.game_id or 0 for report in reports}, ended_at__isnull=False)
    copied = {line["id"] for report in reports for line in report.chat}
    lines = dict(ChatLine.objects.filter(pk__in=copied).values_list("pk", "hidden"))
    return Complaints(
        reports=reports,
        total=pages.count,
        conversations=_conversations([report.chat for report in reports if report.chat]),
        reported={report.line_id for report in reports if report.line_id},
        hidden={pk for pk, hidden in lines.items() if hidden},
        showing={pk for pk, hidden in lines.items() if not hidden},
        ended=set(games.values_list("pk", flat=True)),
    )


def _conversations(copies: list[list[Line]]) -> list[list[Line]]:
    """Copies that overlap are joined, so that a quarrel which three people reported is read once."""
    joined: list[dict[int, Line]] = []
    for copy in sorted(copies, key=lambda copy: copy[0]["id"]):
        lines = {line["id"]: line for line in copy}
        if earlier := next((earlier for earlier in joined if earlier.keys() & lines.keys()), None):
            earlier.update(lines)
        else:
            joined.append(lines)
    return [[lines[pk] for pk in sorted(lines)] for lines in joined]
