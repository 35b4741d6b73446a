"""The whole table as one element, with the viewer's seat nearest. Later changes are its fragments."""

import json
from functools import cache
from typing import Any

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.live.partials import stencil
from games.lobby.facts import rule_facts
from games.rules.cards import RANKS, SUITS
from games.rules.view import SeatView
from games.table.fragments import draw, hand
from games.table.scene import Chair, Frame, Scene
from games.table.wording import active_language


def shell(scene: Scene, view: SeatView | None, frame: Frame) -> SafeString:
    """In the active language. It swaps out of band, so it also serves as an htmx response or a socket push."""
    rules, seats, language = scene.public.rules, len(scene.chairs), active_language()
    # Someone who looks over a seat's shoulder gets its hand, but is not spoken to as its player.
    drawn = draw(scene, view if frame.playing else None, language)
    if view:
        drawn["hand"] = hand(view.hand, scene.public.trump)
    parts = {name: mark_safe(html) for name, html in drawn.items()}  # the fragments escape their own text
    playing, near = frame.playing and view is not None, view.seat if view else 0
    near_chair, *far_chairs = (
        _chair(seat, scene.chairs[seat], parts.pop(f"seat-{seat}"), mine=playing and seat == near)
        for seat in (*range(near, seats), *range(near))
    )
    others = [chair for seat, chair in enumerate(scene.chairs) if not (playing and seat == near)]
    blanks = {
        **parts,
        **{name: getattr(frame, name) for name in ("game", "move_url", "hint_url", "leave_url", "return_url")},
        "seat": view.seat if view else "",
        "names": ",".join(chair.name for chair in scene.chairs),
        "trump": SUITS[scene.public.trump],
        "pot": frame.pot or "",
        "near_chair": near_chair,
        "far_chairs": mark_safe("".join(far_chairs)),
        "profiles": mark_safe("".join(_profile_link(chair) for chair in others if chair.profile_url)),
    }
    return stencil(
        "table/shell.html",
        blanks,
        playing=playing,
        leaving_resigns=frame.leaving_resigns,
        auto_pass="" if rules.tricky else frame.auto_pass,
        alone=sum(not chair.is_bot for chair in scene.chairs) == 1,
        tricky=rules.tricky,
        facts=tuple(rule_facts(rules, seats, frame.clock)),
        card_words=card_words_json(language),
    )


def _chair(seat: int, chair: Chair, state: SafeString, *, mine: bool) -> SafeString:
    blanks = {"seat": seat, "name": chair.name, "initial": chair.name[:1], "state": state}
    return stencil("table/seat.html", blanks, is_bot=chair.is_bot, mine=mine)


def _profile_link(chair: Chair) -> SafeString:
    return stencil("table/profile_link.html", {"name": chair.name, "url": chair.profile_url})


@cache
def card_words_json(_language: str) -> str:
    return json.dumps(card_words(), ensure_ascii=False)


def card_words() -> dict[str, Any]:
    """What the page needs to name any card for a screen reader."""
    courts = {"J": _("jack"), "Q": _("queen"), "K": _("king"), "A": _("ace")}
    suits = [
        pgettext("suit of a card", "clubs"),
        pgettext("suit of a card", "diamonds"),
        pgettext("suit of a card", "hearts"),
        pgettext("suit of a card", "spades"),
    ]
    return {
        "card": _("{rank} of {suit}"),
        "ranks": {rank: courts.get(rank, rank) for rank in RANKS},
        "suits": dict(zip(SUITS, suits, strict=True)),
        "trump": pgettext("about a card", "trump"),
        "covered": pgettext("about a card", "covered"),
        "checked": pgettext("about a card", "checked"),
    }
