"""The lobby's lists as HTML in the active language: whole, or only what changed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, ngettext

from games.lobby.facts import room_facts, stake_words
from games.lobby.listing import Listed, Selection
from games.lobby.snapshot import Terms

LOBBY_ROWS = 30
HOME_ROWS = 3


def whole(selection: Selection) -> dict[str, SafeString]:
    return {
        "waiting": _list("waiting", selection.waiting),
        "playing": _list("playing", selection.playing),
        "more_waiting": _more("waiting", selection.more_waiting),
        "more_playing": _more("playing", selection.more_playing),
    }


def changes(before: Selection, after: Selection) -> str:
    swaps = [*_swaps("waiting", before.waiting, after.waiting), *_swaps("playing", before.playing, after.playing)]
    if before.more_waiting != after.more_waiting:
        swaps.append(_more("waiting", after.more_waiting))
    if before.more_playing != after.more_playing:
        swaps.append(_more("playing", after.more_playing))
    return "".join(swaps)


def _swaps(kind: str, before: Sequence[Listed], after: Sequence[Listed]) -> Iterator[str]:
    shown = {listed.id: listed for listed in before}
    for gone in shown.keys() - {listed.id for listed in after}:
        yield f'<li id="{kind}-{gone}" hx-swap-oob="delete"></li>'
    place = f"afterbegin:#{kind}"
    for listed in after:
        if listed.id not in shown:
            yield f'<ul hx-swap-oob="{place}">{_row(kind, listed)}</ul>'
        elif listed != shown[listed.id]:
            yield f'<li hx-swap-oob="innerHTML:#{kind}-{listed.id}">{_cells(listed, get_language())}</li>'
        place = f"afterend:#{kind}-{listed.id}"


def _list(kind: str, rows: Sequence[Listed]) -> SafeString:
    drawn = mark_safe("".join(_row(kind, listed) for listed in rows))
    return format_html('<ul id="{}" class="table-list" hx-swap-oob="true">{}</ul>', kind, drawn)


def _more(kind: str, count: int) -> SafeString:
    words = ngettext("and %(count)d more table", "and %(count)d more tables", count) % {"count": count} if count else ""
    return format_html('<p id="more-{}" class="more-tables" hx-swap-oob="true">{}</p>', kind, words)


def _row(kind: str, listed: Listed) -> str:
    return f'<li id="{kind}-{listed.id}">{_cells(listed, get_language())}</li>'


@lru_cache(maxsize=4096)
def _cells(listed: Listed, language: str) -> str:
    context = {
        "table": listed,
        "stake": stake_words(listed.terms.stake),
        "facts": facts_html(listed.terms, language),
        "seats": ["person"] * len(listed.names) + ["bot"] * listed.bots + ["free"] * (listed.terms.size - listed.taken),
    }
    return " ".join(render_to_string("lobby/table_row.html", context).split())


@lru_cache(maxsize=1024)
def facts_html(terms: Terms, language: str) -> SafeString:
    return render_to_string("lobby/facts.html", {"facts": room_facts(terms)})
