"""A room between games. Every change redraws it for each viewer, so it is joined from stencils."""

from collections.abc import Hashable, Mapping
from datetime import timedelta
from functools import lru_cache

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.bots import Level
from games.live.partials import stencil
from games.lobby.facts import LEVELS
from games.lobby.snapshot import RoomSnapshot, Sitter
from games.rules.settings import MIN_SEATS

OFFER_BOTS_AFTER = timedelta(seconds=15)


def waiting_panel(room: RoomSnapshot, me: Sitter | None) -> SafeString:
    by_number = {sitter.number: sitter for sitter in room.sitters}
    places = [
        _place(room, by_number[number], me) if number in by_number else _part("vacant", {})
        for number in range(room.terms.size)
    ]
    blanks = {
        "places": mark_safe("".join(places)),
        "state": _state(room, me),
        "actions": _actions(room, me) if me else "",
        "seed_hash": room.seed_hash,
    }
    return stencil("lobby/room_panel.html", blanks, size=room.terms.size, scored=room.games_played > 0)


def _part(piece: str, blanks: Mapping[str, object], /, **context: Hashable) -> SafeString:
    return stencil(f"lobby/room_parts.html#{piece}", blanks, **context)


@lru_cache(maxsize=256)  # each viewer's panel has the same ones
def _address(route: str, *arguments: Hashable) -> str:
    return reverse(route, args=arguments)


def _place(room: RoomSnapshot, sitter: Sitter, me: Sitter | None) -> str:
    name, host = sitter.name or str(LEVELS[Level(sitter.bot)]), room.host
    removable = me is not None and me == host and me != sitter
    blanks = {
        "name": name,
        "initial": name[:1],
        "profile_url": _address("history:profile", name) if sitter.name else "",
        "duraks": sitter.duraks if room.games_played else "",
        "seat_id": sitter.seat_id,
        "remove_url": _address("lobby:remove", room.code, sitter.seat_id) if removable else "",
    }
    return _part(
        "place",
        blanks,
        bot=bool(sitter.bot),
        away=sitter.away,
        agreed=sitter.agreed,
        host=sitter == host,
        mine=sitter == me,
        holding_up=me is not None and me.agreed and not sitter.agreed,
    )


def _state(room: RoomSnapshot, me: Sitter | None) -> SafeString:
    blanks = {"starts_at": room.starts_at.isoformat() if room.starts_at else "", "waiting_for": _waiting_for(room, me)}
    if _may_add_bots(room, me) and len(room.sitters) == 1 and not room.terms.private:
        blanks["offer_url"] = _address("lobby:start_with_bots", room.code)
        blanks["offer_at"] = (room.opened_at + OFFER_BOTS_AFTER).isoformat()
    return _part("state", blanks, games=room.games_played)


def _actions(room: RoomSnapshot, me: Sitter) -> SafeString:
    enough = len(room.sitters) >= MIN_SEATS
    everyone_ready = all(sitter.agreed and not sitter.away for sitter in room.sitters if sitter != me)
    return _part(
        "actions",
        {f"{act}_url": _address(f"lobby:{act}", room.code) for act in ("agree", "start", "stand_up", "add_bot")},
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
