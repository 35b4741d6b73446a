"""Deals that fit what a seat has seen."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from games.bots.habits import worths
from games.rules.cards import DECKS, Card, Cards, as_set, each
from games.rules.position import Position
from games.rules.view import SeatView

# Players spend low cards and keep good ones, so as the game goes on a good unseen card is likelier to be in a hand
# than in the stock: by this factor for each point of worth, once the whole deck has been played through.
HOARDING = 1.2


def unseen(view: SeatView) -> Cards:
    """The cards that this seat cannot place by sight or memory."""
    public = view.public
    placed = view.hand | sum(public.known) | public.bout.cards | public.past.discard | as_set(_face_up(view))
    return DECKS[public.rules.deck] & ~placed


def is_open(view: SeatView) -> bool:
    """Whether only one deal fits: two players are left, and the stock has no face-down card."""
    public = view.public
    return public.stock <= 1 and public.bout.players.bit_count() == 2


def possible_deals(view: SeatView, rng: Random) -> Iterator[Position]:
    """Endless guesses at the position, as it would be played with no cheating and no penalties."""
    public = view.public
    rules = replace(public.rules, tricky=False)
    past = public.past._replace(penalties=(0,) * len(public.counts))
    known = [view.hand if seat == view.seat else cards for seat, cards in enumerate(public.known)]
    missing = [count - cards.bit_count() for count, cards in zip(public.counts, known, strict=True)]
    held, face_up = sum(missing), _face_up(view)

    worth, played = worths(rules.deck, public.trump), (past.discard | past.seen).bit_count() / rules.deck
    odds = {card: HOARDING ** (worth[card] * played) for card in each(unseen(view))}
    while True:
        # Sorting by exponential waiting times draws without replacement, in proportion to the odds.
        cards = sorted(odds, key=lambda card: rng.expovariate(odds[card]))
        in_hands, stock = cards[:held], cards[held:]
        rng.shuffle(in_hands)
        rng.shuffle(stock)
        hands = [
            hand | as_set([in_hands.pop() for _ in range(more)]) for hand, more in zip(known, missing, strict=True)
        ]
        yield Position(rules, public.trump, tuple(hands), (*stock, *face_up), public.bout, past)


def _face_up(view: SeatView) -> tuple[Card, ...]:
    card = view.public.past.trump_card
    return (card,) if view.public.stock and card is not None else ()
