"""The deal that anyone can check: a committed seed and the players' randomness decide every card."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from itertools import count

from games.rules.cards import DECKS, each
from games.rules.deal import Deal
from games.rules.settings import Rules

SEED_BYTES = 32
WORD_BYTES = 4


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def shuffled_deal(rules: Rules, seed: bytes, entropy: Sequence[str | None]) -> Deal:
    """`entropy` has each seat's randomness as hex digits, or None if the seat sent none."""
    words = _words(seed, ",".join(part or "" for part in entropy))
    deck = each(DECKS[rules.deck])
    for last in range(len(deck) - 1, 0, -1):
        other = _below(last + 1, words)
        deck[last], deck[other] = deck[other], deck[last]
    return Deal.from_deck(rules, len(entropy), deck, dealer=_below(len(entropy), words))


def _words(seed: bytes, entropy: str) -> Iterator[int]:
    for block in count():
        digest = hmac.digest(seed, f"{entropy}:{block}".encode(), "sha256")
        for start in range(0, len(digest), WORD_BYTES):
            yield int.from_bytes(digest[start : start + WORD_BYTES], "big")


def _below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of `bound` would favour small results.
    usable = 256**WORD_BYTES // bound * bound
    return next(word for word in words if word < usable) % bound
