"""A room between games. Every change redraws it for each viewer, so it is joined from pieces that they share."""

from collections.abc import Hashable
from datetime import timedelta

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.bots import Level
from games.live.partials import compact, partial
from games.lobby.facts import LEVELS
from games.lobby.snapshot import RoomSnapshot, Sitter
from games.rules.settings import MIN_SEATS

OFFER_BOTS_AFTER = timedelta(seconds=15)


def waiting_panel(room: RoomSnapshot, me: Sitter | None) -> SafeString:
    by_number = {sitter.number: sitter for sitter in room.sitters}
    places = [
        _place(room, by_number[number], me) if number in by_number else _part("vacant")
        for number in range(room.terms.size)
    ]
    return compact(
        "lobby/room_panel.html",
        size=str(room.terms.size),
        scored=room.games_played > 0,
        places=mark_safe("".join(places)),
        state=_state(room, me),
        actions=_actions(room, me) if me else "",
        seed_hash=room.seed_hash,
    )


def _part(piece: str, /, **context: Hashable) -> SafeString:
    return partial(f"lobby/room_parts.html#{piece}", **context)


def _place(room: RoomSnapshot, sitter: Sitter, me: Sitter | None) -> str:
    name, bot, host = sitter.name or str(LEVELS[Level(sitter.bot)]), bool(sitter.bot), room.host
    looks = {"place": True, "mine": sitter == me, "away": sitter.away}
    looks["holding-up"] = me is not None and me.agreed and not sitter.agreed
    duraks = sitter.duraks if room.games_played else None
    pieces = [
        _part("sitter", name=name, bot=bot),
        _part("standing", bot=bot, away=sitter.away, agreed=sitter.agreed, host=sitter == host, duraks=duraks),
    ]
    if me and me == host and me != sitter:
        pieces.append(_part("remove", code=room.code, seat_id=sitter.seat_id, name=name))
    return f'<li class="{" ".join([look for look, applies in looks.items() if applies])}">{"".join(pieces)}</li>'


def _state(room: RoomSnapshot, me: Sitter | None) -> SafeString:
    offer = ""
    if _may_add_bots(room, me) and len(room.sitters) == 1 and not room.terms.private:
        offer = _part("offer", code=room.code, show_at=room.opened_at + OFFER_BOTS_AFTER)
    return _part(
        "state", starts_at=room.starts_at, waiting_for=_waiting_for(room, me), offer=offer, games=room.games_played
    )


def _actions(room: RoomSnapshot, me: Sitter) -> SafeString:
    enough = len(room.sitters) >= MIN_SEATS
    everyone_ready = all(sitter.agreed and not sitter.away for sitter in room.sitters if sitter != me)
    return _part(
        "actions",
        code=room.code,
        stake=room.terms.stake,
        must_agree=not me.agreed,
        rematch=room.game_id is not None and enough,
        may_start=enough and everyone_ready if me.agreed and me == room.host else None,
        levels=tuple(LEVELS.items()) if _may_add_bots(room, me) else (),
    )


def _may_add_bots(room: RoomSnapshot, me: Sitter | None) -> bool:
    return me is not None and me == room.host and not room.terms.stake and len(room.sitters) < room.terms.size


def _waiting_for(room: RoomSnapshot, me: Sitter | None) -> str:
    others = [sitter for sitter in room.sitters if sitter.name and sitter != me]
    if away := [str(sitter.name) for sitter in others if sitter.away]:
        return _("Away for now: %(names)s") % {"names": ", ".join(away)}
    if me and not me.agreed:
        if room.game_id and any(sitter.agreed for sitter in others):
            return _("A rematch is on offer")
        return _("Another game?") if room.game_id else _("Ready to play?")
    if undecided := [str(sitter.name) for sitter in others if not sitter.agreed]:
        return _("Waiting for an answer: %(names)s") % {"names": ", ".join(undecided)}
    return _("Waiting for players") if len(room.sitters) < room.terms.size else _("The table is full")
