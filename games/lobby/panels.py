"""The parts of the room page that other people's actions change. No queries, no request."""

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.live.partials import partial
from games.lobby.models import Status
from games.lobby.phrases import PHRASES
from games.lobby.snapshot import Line, RoomSnapshot, Sitter
from games.lobby.waiting import waiting_panel


def fragments(snapshot: RoomSnapshot, user_id: int | None) -> dict[str, str]:
    """By element id, in the active language. `user_id` is None for everyone who is not seated."""
    me = next((sitter for sitter in snapshot.sitters if user_id and sitter.user_id == user_id), None)
    return {"room": _room(snapshot, me), "chat-lines": _chat_lines(snapshot, user_id)}


def _room(snapshot: RoomSnapshot, me: Sitter | None) -> SafeString:
    waiting = snapshot.status == Status.WAITING
    return format_html(
        '<section id="room" hx-swap-oob="true" data-status="{}" data-seat="{}"'
        ' data-deals="{}" data-last-game="{}" data-hash="{}"{}{}>{}</section>',
        snapshot.status,
        me.seat_id if me else "",
        snapshot.deals,
        snapshot.game_id or "",
        snapshot.seed_hash,
        " data-vacant" if waiting and len(snapshot.sitters) < snapshot.terms.size else "",
        "" if _has_chat(snapshot, me) else " data-no-chat",
        waiting_panel(snapshot, me) if waiting else partial("lobby/room_notice.html", status=snapshot.status),
    )


def _has_chat(snapshot: RoomSnapshot, me: Sitter | None) -> bool:
    if snapshot.status == Status.CLOSED or not snapshot.may_watch(me.user_id if me else None):
        return False
    alone_with_bots = len(snapshot.seated) == 1 and len(snapshot.sitters) == snapshot.terms.size
    return not (snapshot.terms.private and alone_with_bots and not snapshot.lines)


def _chat_lines(snapshot: RoomSnapshot, user_id: int | None) -> SafeString:
    lines = snapshot.lines if snapshot.may_watch(user_id) else ()
    drawn = [
        _line(line, line.author_id == user_id) for line in lines if (user_id, line.author_id) not in snapshot.blocks
    ]
    return format_html('<ol id="chat-lines" hx-swap-oob="true">{}</ol>', mark_safe("".join(drawn)))


def _line(line: Line, mine: bool) -> str:
    text = _(PHRASES[line.phrase]) if line.phrase else line.text
    return partial("lobby/chat_line.html", line=line, text=text, mine=mine)
