"""A room as plain immutable data, loaded once for everyone who is looking at it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple, Self

from accounts.models import Block
from games.lobby.models import ChatLine, Room, Seat, Status
from games.rules.settings import Rules
from games.rules.shuffle import commitment

SHOWN_LINES = 40


class Terms(NamedTuple):
    """What a room was opened with. They never change."""

    rules: Rules
    size: int
    stake: int
    clock: int
    private: bool
    mentor: bool

    @classmethod
    def of(cls, room: Room) -> Self:
        return cls(Rules(**room.rules), room.size, room.stake, room.clock, room.private, room.mentor)


class Sitter(NamedTuple):
    seat_id: int
    number: int
    user_id: int | None
    name: str | None  # none for a bot
    bot: str
    agreed: bool
    away: bool
    duraks: int


SITTER_COLUMNS = ("pk", "number", "user_id", "user__username", "bot", "agreed", "away", "duraks")


class Line(NamedTuple):
    id: int
    author_id: int
    author: str
    text: str
    phrase: str


class Score(NamedTuple):
    """How the end of a game left its room."""

    version: int
    games_played: int
    seats: Sequence[Sequence[int]]  # each one's id, whether it has agreed, and its duraks


@dataclass(frozen=True, slots=True)
class RoomSnapshot:
    id: int
    code: str
    version: int
    game_id: int | None
    status: Status
    terms: Terms
    deals: int
    games_played: int
    opened_at: datetime
    starts_at: datetime | None
    seed_hash: str  # of the next deal; the seed itself stays in the database
    sitters: tuple[Sitter, ...]  # the longest seated first
    seated: frozenset[int]
    lines: tuple[Line, ...]  # the oldest first
    blocks: frozenset[tuple[int, int]]  # a seated reader, and an author whom they blocked

    @property
    def host(self) -> Sitter | None:
        return next((sitter for sitter in self.sitters if sitter.user_id), None)

    def may_watch(self, user_id: int | None) -> bool:
        """Whether this person may see the game and the chat. The seats are open to whoever has the link."""
        return not self.terms.private or user_id in self.seated

    def after(self, score: Score) -> Self:
        """The next version, if a game's ending made it."""
        changes = {seat_id: (bool(agreed), duraks) for seat_id, agreed, duraks in score.seats}
        sitters = tuple(
            sitter._replace(agreed=changes[sitter.seat_id][0], duraks=changes[sitter.seat_id][1])
            for sitter in self.sitters
            if sitter.seat_id in changes
        )
        return replace(
            self, version=score.version, status=Status.WAITING, games_played=score.games_played, sitters=sitters
        )


def take(room: Room) -> RoomSnapshot:
    # The room is read first, so the rest is never older than its version.
    seats = Seat.objects.filter(room=room).order_by("pk").values_list(*SITTER_COLUMNS)
    sitters = tuple(map(Sitter._make, seats))
    seated = frozenset(sitter.user_id for sitter in sitters if sitter.user_id)
    said = ChatLine.objects.filter(room=room, hidden=False).order_by("-pk")
    newest = said.values_list("pk", "author_id", "author__username", "text", "phrase")[:SHOWN_LINES]
    lines = tuple(map(Line._make, newest))[::-1]
    return RoomSnapshot(
        id=room.pk,
        code=room.code,
        version=room.version,
        game_id=room.game_id,
        status=Status(room.status),
        terms=Terms.of(room),
        deals=room.deals,
        games_played=room.games_played,
        opened_at=room.opened_at,
        starts_at=room.starts_at,
        seed_hash=commitment(bytes.fromhex(room.seed)),
        sitters=sitters,
        seated=seated,
        lines=lines,
        blocks=_blocks(seated, lines) if lines else frozenset(),
    )


def _blocks(readers: frozenset[int], lines: tuple[Line, ...]) -> frozenset[tuple[int, int]]:
    blocks = Block.objects.filter(blocker__in=readers, blocked__in={line.author_id for line in lines})
    return frozenset(blocks.values_list("blocker", "blocked"))
