"""A table's house rules."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, Self

HAND_SIZE = 6
MIN_SEATS = 2
MAX_SEATS = 6

# Each setting's values, the default first.
CHOICES: dict[str, tuple[object, ...]] = {
    "deck": (36, 24, 52),
    "transfer": (False, True),
    "throw_in": ("everyone", "neighbours"),
    "throw_in_from": ("lead", "cover"),
    "first_bout_limit": (6, 5),
    "bout_limit": (6, None),
    "draws": (True, False),
    "tricky": (False, True),
}


class CannotDeal(ValueError):
    """The settings or the cards do not make a game; the message names the cause."""


@dataclass(frozen=True, slots=True)
class Rules:
    deck: int = 36
    transfer: bool = False
    throw_in: Literal["everyone", "neighbours"] = "everyone"
    throw_in_from: Literal["lead", "cover"] = "lead"
    first_bout_limit: int = 6
    bout_limit: int | None = 6
    draws: bool = True
    tricky: bool = False

    @classmethod
    def from_dict(cls, given: Mapping[str, Any]) -> Self:
        for name, value in given.items():
            if name not in CHOICES:
                raise CannotDeal(f"unknown rule {name!r:.40}; the rules are {', '.join(CHOICES)}")
            # Python has 1 == True, so compare types too.
            if not any(type(value) is type(choice) and value == choice for choice in CHOICES[name]):
                allowed = ", ".join("null" if choice is None else str(choice).lower() for choice in CHOICES[name])
                raise CannotDeal(f"rule {name!r} cannot be {value!r:.40}; it is one of {allowed}")
        return cls(**given)

    def as_dict(self) -> dict[str, Any]:
        """What differs from the defaults."""
        return {name: value for name, value in asdict(self).items() if value != CHOICES[name][0]}

    @property
    def max_seats(self) -> int:
        return min(MAX_SEATS, self.deck // HAND_SIZE)


MODERN = Rules()
CLASSIC = Rules(throw_in_from="cover", first_bout_limit=5, bout_limit=None)
