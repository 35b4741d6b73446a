"""The parts of the room page that other people's actions change. No queries, no request."""

from datetime import timedelta

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.bots import Level
from games.live.partials import partial
from games.lobby.facts import LEVELS
from games.lobby.models import Status
from games.lobby.phrases import PHRASES
from games.lobby.snapshot import Line, RoomSnapshot, Sitter
from games.rules.settings import MIN_SEATS

OFFER_BOTS_AFTER = timedelta(seconds=15)


def fragments(snapshot: RoomSnapshot, user_id: int | None) -> dict[str, str]:
    """By element id, in the active language. `user_id` is None for everyone who is not seated."""
    me = next((sitter for sitter in snapshot.sitters if user_id and sitter.user_id == user_id), None)
    return {"room": _room(snapshot, me), "chat-lines": _chat_lines(snapshot, user_id)}


def _room(snapshot: RoomSnapshot, me: Sitter | None) -> SafeString:
    waiting = snapshot.status == Status.WAITING
    return format_html(
        '<section id="room" hx-swap-oob="true" data-status="{}" data-seat="{}" data-hash="{}"{}{}>{}</section>',
        snapshot.status,
        me.seat_id if me else "",
        snapshot.seed_hash,
        " data-vacant" if waiting and len(snapshot.sitters) < snapshot.terms.size else "",
        "" if _has_chat(snapshot, me) else " data-no-chat",
        _waiting(snapshot, me) if waiting else partial("lobby/room_notice.html", status=snapshot.status),
    )


def _has_chat(snapshot: RoomSnapshot, me: Sitter | None) -> bool:
    if snapshot.status == Status.CLOSED or not snapshot.may_watch(me.user_id if me else None):
        return False
    alone_with_bots = len(snapshot.seated) == 1 and len(snapshot.sitters) == snapshot.terms.size
    return not (snapshot.terms.private and alone_with_bots and not snapshot.lines)


def _waiting(snapshot: RoomSnapshot, me: Sitter | None) -> str:
    terms, sitters = snapshot.terms, snapshot.sitters
    hosting = me is not None and me == snapshot.host
    by_number = {sitter.number: sitter for sitter in sitters}
    others_ready = all(sitter.agreed and not sitter.away for sitter in sitters if sitter != me)
    may_add_bots = hosting and not terms.stake and len(sitters) < terms.size
    rematch = snapshot.game_id is not None and len(sitters) >= MIN_SEATS
    must_agree = me is not None and not me.agreed
    context = {
        "room": snapshot,
        "terms": terms,
        "me": me,
        "hosting": hosting,
        "places": [_place(by_number.get(number)) for number in range(terms.size)],
        "waiting_for": _waiting_for(snapshot, me),
        "rematch": rematch,
        "must_agree": must_agree,
        "may_start": hosting and len(sitters) >= MIN_SEATS and others_ready and not must_agree,
        "levels": LEVELS.items() if may_add_bots else (),
        "offer_bots_at": snapshot.opened_at + OFFER_BOTS_AFTER
        if may_add_bots and len(sitters) == 1 and not terms.private
        else None,
    }
    return render_to_string("lobby/room_panel.html", context)


def _place(sitter: Sitter | None) -> dict[str, object]:
    return {"sitter": sitter, "name": sitter.name or LEVELS[Level(sitter.bot)]} if sitter else {}


def _waiting_for(snapshot: RoomSnapshot, me: Sitter | None) -> str:
    others = [sitter for sitter in snapshot.sitters if sitter.name and sitter != me]
    if away := [str(sitter.name) for sitter in others if sitter.away]:
        return _("Away for now: %(names)s") % {"names": ", ".join(away)}
    if me and not me.agreed:
        if snapshot.game_id and any(sitter.agreed for sitter in others):
            return _("A rematch is on offer")
        return _("Another game?") if snapshot.game_id else _("Ready to play?")
    if undecided := [str(sitter.name) for sitter in others if not sitter.agreed]:
        return _("Waiting for an answer: %(names)s") % {"names": ", ".join(undecided)}
    return _("Waiting for players") if len(snapshot.sitters) < snapshot.terms.size else _("The table is full")


def _chat_lines(snapshot: RoomSnapshot, user_id: int | None) -> SafeString:
    lines = snapshot.lines if snapshot.may_watch(user_id) else ()
    drawn = [
        _line(line, line.author_id == user_id) for line in lines if (user_id, line.author_id) not in snapshot.blocks
    ]
    return format_html('<ol id="chat-lines" hx-swap-oob="true">{}</ol>', mark_safe("".join(drawn)))


def _line(line: Line, mine: bool) -> str:
    text = _(PHRASES[line.phrase]) if line.phrase else line.text
    return partial("lobby/chat_line.html", line=line, text=text, mine=mine)
