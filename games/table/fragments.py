"""Where a table is drawn: small pieces of HTML, each replacing the element with its id.

Whatever has few forms is a template, rendered once and remembered. The rest is joined from those pieces.
"""

from collections.abc import Hashable
from functools import cache, lru_cache
from html import escape

from django.utils import translation

from games.live.partials import compact, stencil
from games.rules.cards import NAMES, SUITS, Card, Cards, Suit, weakest_first
from games.rules.moves import CHALLENGE, Move
from games.rules.position import Bout
from games.rules.settings import MAX_SEATS
from games.rules.view import PublicView, SeatView
from games.table.scene import Payoff, Scene
from games.table.wording import Narrator, move_text

REMEMBERED = 4096
SHARED = 64  # enough for what only the viewers of one move have in common
_SEAT_IDS = tuple(f"seat-{seat}" for seat in range(MAX_SEATS))
_NO_MOVES = '<i id="moves"></i>'


def shared(scene: Scene, language: str) -> dict[str, str]:
    """By id, the fragments that are the same for every viewer. Push those that changed."""
    public, bout, over = scene.public, scene.public.bout, scene.over
    parts = {name: _seat_of(scene, seat, over, language) for seat, name in enumerate(_SEAT_IDS[: len(scene.chairs)])}
    parts["turn"] = _turn(scene)
    parts["stock"] = _stock(public.stock, public.trump, public.past.trump_card if public.stock else None)
    parts["discard"] = _discard(public.past.discard.bit_count())
    room = f' data-room="{public.room}"' if bout.plays and not over else ""
    parts["bout"] = f'<div id="bout"{room}>{_pairs(bout.plays, bout.checked)}</div>'
    return parts


def personal(scene: Scene, view: SeatView | None, language: str) -> dict[str, str]:
    """The other fragments, for a seat or (with no view) a spectator."""
    seat, over = view.seat if view else None, scene.over
    narrator = Narrator(scene, seat, language)
    return {
        "hand": hand(view.hand if view else scene.open_hand(0), scene.public.trump),
        "moves": _moves(view.moves, view.cheats) if view and not over else _NO_MOVES,
        "status": f'<p id="status">{escape(narrator.status(view))}</p>',
        "news": _news(scene, narrator),
        "finished": _finished(scene.finished_bout, narrator),
        "result": _result(scene, seat, language) if over else '<div id="result"></div>',
    }


def draw(scene: Scene, view: SeatView | None, language: str) -> dict[str, str]:
    return shared(scene, language) | personal(scene, view, language)


def refusal(reason: str) -> str:
    """Says why, and returns the card that the page had already laid down."""
    return f'<p id="refusal" hx-swap-oob="true">{escape(reason)}</p>'


def hint(move: Move | None, why: str, version: int) -> str:
    """Advice, which stays until the game leaves `version`."""
    action = move.action if move else ""
    return f'<p id="hint" hx-swap-oob="true" data-version="{version}" data-move="{action}">{escape(why)}</p>'


def _render(name: str, language: str = "en", **context: Hashable) -> str:
    with translation.override(language):
        return compact(f"table/fragments/{name}.html", **context)


@cache
def _card(card: Card, checked: bool = False) -> str:
    return _render("card", card=NAMES[card], checked=checked)


@lru_cache(REMEMBERED)
def hand(cards: Cards, trump: Suit) -> str:
    return f'<div id="hand">{"".join([_card(card) for card in weakest_first(cards, trump)])}</div>'


@lru_cache(SHARED)
def _pairs(plays: tuple[Move, ...], checked: Cards) -> str:
    pairs: dict[Card, str] = {}
    for _, _, card, target in plays:
        attack = target if target in pairs else card
        pairs[attack] = pairs.get(attack, "") + _card(card, bool(checked >> card & 1))
    return "".join([f"<p>{cards}</p>" for cards in pairs.values()])


def _finished(bout: Bout | None, narrator: Narrator) -> str:
    if bout is None:
        return '<div id="finished"></div>'
    taker = f' data-taker="{bout.defender}"' if bout.taken else ""
    caption = escape(narrator.ending(bout))
    return f'<div id="finished" data-ended="{caption}"{taker}>{_pairs(bout.plays, bout.checked)}</div>'


@cache
def _action(move: Move) -> str:
    return move.action


def _moves(honest: list[Move], cheats: list[Move]) -> str:
    attribute = f' data-cheats="{",".join(map(_action, cheats))}"' if cheats else ""
    return f'<i id="moves"{attribute}>{",".join(map(_action, honest))}</i>'


def _turn(scene: Scene) -> str:
    clocks = " ".join([f"{seat}:{left:.0f}:{allowed}" for seat, left, allowed in scene.clocks])
    mover = f' data-mover="{scene.move.seat}"' if scene.move else ""
    return f'<i id="turn" data-version="{scene.version}"{mover}>{clocks}</i>'


def _news(scene: Scene, narrator: Narrator) -> str:
    move = scene.move
    if move and move.kind is not CHALLENGE and scene.public.bout.plays and not (scene.timed_out or scene.closed):
        # Most moves are one plain line, the same for all who did not make it.
        name = None if move.seat == narrator.seat else scene.chairs[move.seat].name
        return _plain_news(narrator.language, name, move, len(scene.public.bout.plays) == 1)
    lines = "".join([f"<p>{escape(line)}</p>" for line in narrator.news()])
    if scene.move and scene.move.kind is CHALLENGE and not scene.closed:
        lines += f'<p class="verdict">{escape(narrator.verdict(scene.move))}</p>'
    return f'<div id="news">{lines}</div>'


@lru_cache(SHARED)
def _plain_news(language: str, name: str | None, move: Move, leads: bool) -> str:
    return f'<div id="news"><p>{escape(move_text(language, name, move, leads=leads))}</p></div>'


def _role(public: PublicView, seat: int) -> str:
    bout = public.bout
    if seat == bout.defender:
        return "take" if bout.taken else "defend"
    if not public.counts[seat] and not public.stock:
        return "out"
    if bout.passed >> seat & 1:
        return "pass"
    return "attack" if seat == bout.attacker else ""


def _seat_of(scene: Scene, seat: int, over: bool, language: str) -> str:
    public = scene.public
    role = ("durak" if public.result == seat else "") if over else _role(public, seat)
    awaited = not over and public.awaited >> seat & 1 == 1
    absence = "stand-in" if scene.stand_ins >> seat & 1 else "away" if scene.away >> seat & 1 else ""
    penalised, shown = public.past.penalties[seat] > 0, scene.open_hand(seat)
    return _seat(language, seat, public.counts[seat], role, awaited, absence, penalised, shown, shown and public.trump)


@lru_cache(REMEMBERED)
def _seat(
    language: str,
    seat: int,
    count: int,
    role: str,
    awaited: bool,
    absence: str,
    penalised: bool,
    shown: Cards,
    trump: Suit,
) -> str:
    flags = {"data-awaited": awaited, "data-away": absence, "data-open": penalised}
    return _render(
        "seat",
        language,
        seat=seat,
        count=count,
        role=role,
        absence=absence,
        flags="".join(f" {flag}" for flag, raised in flags.items() if raised),
        cards=tuple([NAMES[card] for card in weakest_first(shown, trump)]),
    )


@cache
def _stock(count: int, trump: Suit, trump_card: Card | None) -> str:
    card = None if trump_card is None else NAMES[trump_card]
    return _render("stock", count=count, suit=SUITS[trump], card=card)


@cache
def _discard(count: int) -> str:
    return _render("discard", count=count)


def _result(scene: Scene, seat: int | None, language: str) -> str:
    result = scene.public.result
    payoff = scene.payoffs[seat] if scene.payoffs and seat is not None else Payoff()
    blanks = {
        "closed": scene.closed,
        "durak": scene.chairs[result].name if isinstance(result, int) else "",
        "coins": f"{payoff.coins:+d}" if payoff.coins else "",
        "rating": "" if payoff.rating is None else f"{payoff.rating}{'?' if payoff.provisional else ''}",
        "change": f"{payoff.rating_change:+d}",
        "replay_url": scene.replay_url,
    }
    with translation.override(language):
        return stencil(
            "table/fragments/result.html",
            blanks,
            lost=seat is not None and result == seat,
            seated=seat is not None,
            provisional=payoff.provisional,
        )
