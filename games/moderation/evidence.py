"""What goes with a report: the game and the chat around it. It holds no card."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import TypedDict

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.lobby.models import ChatLine, Room
from games.table.models import Game, Player

LINES_BEFORE = 30
LINES_AFTER = 10
PARTING_WORDS = timedelta(minutes=10)  # chat this long after a game still belongs to it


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
    together = Game.objects.filter(players__user=player).filter(players__user=reporter)
    game_id, room_id, ended_at = together.values_list("pk", "room", "ended_at").last() or (None, None, None)
    now_at = Room.objects.filter(seats__user=player).values_list("pk", "game")
    here = now_at.filter(seats__user=reporter).first() or (None if game_id else now_at.filter(private=False).first())
    if here:
        room_id, game_id, ended_at = here[0], here[1] or game_id, None
    said = ChatLine.objects.filter(room=room_id or 0)
    if ended_at:
        said = said.filter(said_at__lte=ended_at + PARTING_WORDS)
    return Evidence(game_id, table_of(game_id), None, _last(said, LINES_BEFORE + LINES_AFTER))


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
