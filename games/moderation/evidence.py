"""What goes with a report: the game and the chat around it. It holds no card."""

from dataclasses import dataclass, field
from typing import TypedDict

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.lobby.models import ChatLine, Room
from games.table.models import Game, Player

LINES_BEFORE = 30
LINES_AFTER = 10


class Line(TypedDict):
    id: int
    author_id: int
    author: str
    text: str
    at: str


class Table(TypedDict):
    stake: int
    private: bool
    players: list[str]  # empty for a bot


@dataclass(frozen=True)
class Evidence:
    game_id: int | None = None
    table: Table | None = None
    line_id: int | None = None
    chat: list[Line] = field(default_factory=list)


def lines_seen_by(reader: User) -> QuerySet[ChatLine]:
    """A private room's chat is for those who sit there, or were playing there when it was said."""
    then_playing = Player.objects.filter(
        Q(game__ended_at=None) | Q(game__ended_at__gte=OuterRef("said_at")),
        user=reader,
        game__room=OuterRef("room"),
        game__started_at__lte=OuterRef("said_at"),
    )
    seated = Q(room__in=Room.objects.filter(seats__user=reader))
    return ChatLine.objects.filter(Q(room__private=False) | seated | Exists(then_playing), hidden=False)


def around_line(line: ChatLine) -> Evidence:
    said = ChatLine.objects.filter(room=line.room_id)
    chat = _last(said.filter(pk__lte=line.pk), LINES_BEFORE)
    chat += _copied(said.filter(pk__gt=line.pk).order_by("pk"), LINES_AFTER)
    games = Game.objects.filter(room=line.room_id, players__user=line.author_id).values_list("pk", flat=True)
    game_id = games.filter(started_at__lte=line.said_at).last() or games.first()
    return Evidence(game_id, table_of(game_id), line.pk, chat)


def about_player(player: User, reporter: User) -> Evidence:
    """From where the two sit now, or else their last game together, or else the public table being watched."""
    now_at = Room.objects.filter(seats__user=player)
    together = Game.objects.filter(players__user=player).filter(players__user=reporter)
    room_id, game_id = (
        now_at.filter(seats__user=reporter).values_list("pk", "game").first()
        or together.values_list("room", "pk").last()
        or now_at.filter(private=False).values_list("pk", "game").first()
        or (None, None)
    )
    game_id = game_id or together.values_list("pk", flat=True).last()
    chat = _last(ChatLine.objects.filter(room=room_id), LINES_BEFORE + LINES_AFTER) if room_id else []
    return Evidence(game_id, table_of(game_id), None, chat)


def table_of(game_id: int | None) -> Table | None:
    seats = Player.objects.filter(game=game_id).values_list("game__stake", "game__private", "user__username")
    if game_id is None or not seats:
        return None
    stake, private, _name = seats[0]
    return Table(stake=stake, private=private, players=[name or "" for _stake, _private, name in seats])


def _last(lines: QuerySet[ChatLine], count: int) -> list[Line]:
    return _copied(lines.order_by("-pk"), count)[::-1]


def _copied(lines: QuerySet[ChatLine], count: int) -> list[Line]:
    return [
        Line(id=pk, author_id=author_id, author=author, text=text, at=f"{said_at:%H:%M}")
        for pk, author_id, author, text, said_at in lines.values_list(
            "pk", "author_id", "author__username", "text", "said_at"
        )[:count]
    ]
