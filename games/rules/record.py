"""The record of a game: one JSON object with a deal and its moves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeVar

from games.rules.cards import BY_NAME, NAMES, SUITS, Card, names
from games.rules.deal import Deal
from games.rules.judge import legal_moves, play
from games.rules.moves import Refusal, parse_move
from games.rules.position import Position
from games.rules.settings import CannotDeal, Rules
from games.rules.shuffle import SEED_BYTES, commitment, shuffled_deal

FORMAT = 1
_Type = TypeVar("_Type")
_JSON_TYPES: dict[type, str] = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


class Playthrough(NamedTuple):
    position: Position
    illegal: int | None = None  # the index of the first move refused
    refusal: Refusal | None = None


@dataclass(frozen=True, slots=True)
class Record:
    deal: Deal
    moves: Sequence[object] = ()
    proved: bool = False  # it carried the shuffle's proof, and the proof holds

    @classmethod
    def from_dict(cls, given: object) -> Self:
        """Raises CannotDeal, naming the cause."""
        fields = _expect(given, dict, "a record")
        if _field(fields, "format", int) != FORMAT:
            raise CannotDeal(f"format {fields['format']!r:.20} is not known; this version reads format {FORMAT}")
        rules = _field(fields, "rules", dict, default={})
        hands = _field(fields, "hands", list)
        trump = _field(fields, "trump", str).strip().upper()
        if trump not in SUITS:
            raise CannotDeal(f"trump {trump!r:.20} is not a suit; use the Latin letter C, D, H or S")
        deal = Deal(
            rules=Rules.from_dict({_tidy(name): _tidy(value) for name, value in rules.items()}),
            hands=tuple(_cards(_expect(hand, list, "each hand")) for hand in hands),
            stock=_cards(_field(fields, "stock", list, default=[])),
            trump=SUITS.index(trump),
            dealer=_field(fields, "dealer", int, default=len(hands) - 1),
            attacker=None if fields.get("attacker") is None else _field(fields, "attacker", int),
            bout=_field(fields, "bout", int, default=1),
            kept_trump=None if fields.get("kept_trump") is None else _card(fields["kept_trump"]),
        )
        if "shuffle" in fields:
            _check_proof(deal, _field(fields, "shuffle", dict))
        return cls(deal, _field(fields, "moves", list, default=[]), proved="shuffle" in fields)

    def as_dict(self) -> dict[str, Any]:
        deal = self.deal
        fields = {
            "format": FORMAT,
            "rules": deal.rules.as_dict(),
            "hands": [[NAMES[card] for card in hand] for hand in deal.hands],
            "stock": [NAMES[card] for card in deal.stock],
            "trump": SUITS[deal.trump],
            "kept_trump": None if deal.kept_trump is None else NAMES[deal.kept_trump],
            "dealer": deal.dealer,
            "attacker": deal.attacker,
            "bout": None if deal.bout == 1 else deal.bout,
            "moves": [str(move) for move in self.moves],
        }
        return {key: value for key, value in fields.items() if value is not None}

    def play_through(self) -> Playthrough:
        position = self.deal.position()
        for index, text in enumerate(self.moves):
            move = parse_move(text) if isinstance(text, str) else Refusal.MALFORMED
            outcome = move if isinstance(move, Refusal) else play(position, move)
            if isinstance(outcome, Refusal):
                return Playthrough(position, index, outcome)
            position = outcome
        return Playthrough(position)


def proof(seed: bytes, entropy: Sequence[str | None]) -> dict[str, Any]:
    """A record's `shuffle` key."""
    return {"hash": commitment(seed), "seed": seed.hex(), "entropy": list(entropy)}


def summary(playthrough: Playthrough) -> dict[str, Any]:
    """What `replay --json` prints."""
    position = playthrough.position
    live = position.result is None
    moves = [moves for seat in range(len(position.hands)) for moves in legal_moves(position, seat)]
    return {
        "illegal": playthrough.illegal,
        "hands": [names(hand) for hand in position.hands],
        "stock": len(position.stock),
        "table": [[NAMES[attack], None if cover is None else NAMES[cover]] for attack, cover in position.bout.pairs],
        "attacker": position.bout.attacker if live else None,
        "defender": position.bout.defender if live else None,
        "result": position.result,
        "penalties": list(position.past.penalties),
        "legal": [str(move) for group in moves for move in group],
    }


def _check_proof(deal: Deal, shuffle: dict[str, Any]) -> None:
    seed = _tidy(_field(shuffle, "seed", str))
    entropy = [_tidy(part) for part in _field(shuffle, "entropy", list)]
    if not _is_hex(seed) or len(seed) != 2 * SEED_BYTES:
        raise CannotDeal(f"the shuffle's seed must be {2 * SEED_BYTES} hex digits")
    if len(entropy) != len(deal.hands) or not all(part is None or _is_hex(part) for part in entropy):
        raise CannotDeal("the shuffle's entropy must list hex digits or null for each seat")
    if commitment(bytes.fromhex(seed)) != _tidy(_field(shuffle, "hash", str)):
        raise CannotDeal("the shuffle's seed does not match its hash")
    dealt = shuffled_deal(deal.rules, bytes.fromhex(seed), entropy)
    if (dealt.position(), dealt.dealer) != (deal.position(), deal.dealer):
        raise CannotDeal("the deal is not the one that the shuffle's seed and entropy give")


def _is_hex(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]+", value) is not None


def _tidy(value: _Type) -> _Type | str:
    return value.strip().lower() if isinstance(value, str) else value


def _field(fields: dict[str, Any], key: str, kind: type[_Type], default: _Type | None = None) -> _Type:
    value = fields.get(key)
    if value is None and default is None:
        raise CannotDeal(f"{key!r} is missing")
    return _expect(default if value is None else value, kind, repr(key))


def _expect(value: object, kind: type[_Type], what: str) -> _Type:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise CannotDeal(f"{what} must be {_JSON_TYPES[kind]}")
    return value


def _cards(written: list[object]) -> tuple[Card, ...]:
    return tuple(map(_card, written))


def _card(written: object) -> Card:
    card = BY_NAME.get(_expect(written, str, "each card").strip().upper())
    if card is None:
        raise CannotDeal(f"{written!r:.20} is not a card; write a rank and a suit in Latin letters, as 7H, 10D or AS")
    return card
