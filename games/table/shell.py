"""The whole table as one element, with the viewer's seat nearest. Later changes are its fragments."""

import json
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from games.lobby.facts import rule_facts
from games.rules.cards import RANKS, SUITS
from games.rules.view import SeatView
from games.table.fragments import draw, hand
from games.table.scene import Frame, Scene


def shell(scene: Scene, view: SeatView | None, frame: Frame) -> SafeString:
    """In the active language. It swaps out of band, so it also serves as an htmx response or a socket push."""
    rules, seats = scene.public.rules, len(scene.chairs)
    # Someone who looks over a seat's shoulder gets its hand, but is not spoken to as its player.
    drawn = draw(scene, view if frame.playing else None, get_language() or "en")
    if view:
        drawn["hand"] = hand(view.hand, scene.public.trump)
    parts = {name: mark_safe(html) for name, html in drawn.items()}  # the fragments escape their own text
    near = view.seat if view else 0
    near_chair, *far_chairs = (
        {"seat": seat, "state": parts[f"seat-{seat}"], **scene.chairs[seat]._asdict()}
        for seat in (*range(near, seats), *range(near))
    )
    context = {
        **frame._asdict(),
        "playing": frame.playing and view is not None,
        "auto_pass": "" if rules.tricky else frame.auto_pass,
        "seat": view.seat if view else None,
        "names": ",".join(chair.name for chair in scene.chairs),
        "trump": SUITS[scene.public.trump],
        "alone": sum(not chair.is_bot for chair in scene.chairs) == 1,
        "tricky": rules.tricky,
        "facts": rule_facts(rules, seats, frame.clock),
        "card_words": json.dumps(card_words(), ensure_ascii=False),
        "near_chair": near_chair,
        "far_chairs": far_chairs,
        "parts": parts,
    }
    return render_to_string("table/shell.html", context)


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
