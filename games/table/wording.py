"""The table's sentences: what just happened, and what the viewer can do now.

They are made for every seat on every move, so the language is an argument and each translation is looked up once.
"""

from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_noop, pgettext

from games.rules.cards import OF_SUIT, RANKS, Card, each, lowest, rank_of, suit_of
from games.rules.moves import ATTACK, CHALLENGE, COVER, NO_CARD, PASS, RESIGN, TAKE, TRANSFER, Move
from games.rules.position import Bout, each_seat
from games.rules.view import SeatView
from games.table.scene import Scene

SUIT_SIGNS = "♣♦♥♠"

# Said to the player who did it, and to everyone else.
_LEADS = gettext_noop("You lead {card}"), gettext_noop("{name} leads {card}")
_MOVES = {
    ATTACK: (gettext_noop("You throw in {card}"), gettext_noop("{name} throws in {card}")),
    COVER: (gettext_noop("You cover {target} with {card}"), gettext_noop("{name} covers {target} with {card}")),
    TRANSFER: (gettext_noop("You transfer with {card}"), gettext_noop("{name} transfers with {card}")),
    TAKE: (gettext_noop("You take"), gettext_noop("{name} takes")),
    PASS: (gettext_noop("You pass"), gettext_noop("{name} passes")),
    CHALLENGE: (gettext_noop("You challenge {card}"), gettext_noop("{name} challenges {card}")),
    RESIGN: (gettext_noop("You resign"), gettext_noop("{name} resigns")),
}
_SHOWS = gettext_noop("You have the lowest trump, {card}"), gettext_noop("{name} has the lowest trump, {card}")
_KEEPS = gettext_noop("You keep the trump card, {card}"), gettext_noop("{name} keeps the trump card, {card}")
_PICKS_UP = gettext_noop("You pick up the cards."), gettext_noop("{name} picks up the cards.")
_CAUGHT = (
    gettext_noop("Caught! Your {card} was a cheat, so you play with an open hand."),
    gettext_noop("Caught! {card} was a cheat, so {name} plays with an open hand."),
)
_MISTAKEN = (
    gettext_noop("{card} was honest, so you play with an open hand."),
    gettext_noop("{card} was honest, so {name} plays with an open hand."),
)


def active_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


@cache
def translated(language: str, text: str) -> str:
    with translation.override(language):
        return translation.gettext(text)


@cache
def card_text(language: str, card: Card) -> str:
    """A card as it is written in a sentence: "Q♥"."""
    with translation.override(language):
        courts = {
            "J": pgettext("card index", "J"),
            "Q": pgettext("card index", "Q"),
            "K": pgettext("card index", "K"),
            "A": pgettext("card index", "A"),
        }
    rank = RANKS[rank_of(card)]
    return courts.get(rank, rank) + SUIT_SIGNS[suit_of(card)]


def move_text(language: str, name: str | None, move: Move, *, leads: bool) -> str:
    """With no name, it is said to the player who made the move."""
    texts = _LEADS if leads and move.kind is ATTACK else _MOVES[move.kind]
    card, target = ("" if card == NO_CARD else card_text(language, card) for card in (move.card, move.target))
    return translated(language, texts[name is not None]).format(name=name, card=card, target=target)


class Narrator:
    """Tells one viewer, who sits at `seat` or only watches, about one scene."""

    def __init__(self, scene: Scene, seat: int | None, language: str) -> None:
        self.scene, self.seat, self.language = scene, seat, language

    def news(self) -> list[str]:
        scene, move = self.scene, self.scene.move
        if scene.closed:
            return [scene.closed]
        if move is None:
            return self._opening()
        name = None if move.seat == self.seat else scene.chairs[move.seat].name
        lines = [move_text(self.language, name, move, leads=len(scene.public.bout.plays) == 1)]
        if scene.timed_out:
            lines[0] = self._say(gettext_noop("Out of time: {move}"), move=lines[0])
        if bout := scene.finished_bout:
            lines.append(self.ending(bout))
        return lines

    def ending(self, bout: Bout) -> str:
        if bout.taken:
            return self._about(bout.defender, _PICKS_UP)
        return self._say(gettext_noop("Beaten off: the cards are discarded."))

    def verdict(self, challenge: Move) -> str:
        public = self.scene.public
        if public.bout.cards >> challenge.card & 1:
            return self._about(challenge.seat, _MISTAKEN, card=challenge.card)
        return self._about(self._holder(challenge.card), _CAUGHT, card=challenge.card)

    def status(self, view: SeatView | None) -> str:
        public = self.scene.public
        if self.scene.over:
            return self._say(gettext_noop("The game is over."))
        if view and (advice := self._advice(view)):
            return advice
        bout, chairs = public.bout, self.scene.chairs
        if not bout.plays:
            return self._say(gettext_noop("{name} is about to lead."), name=chairs[bout.attacker].name)
        if not bout.answered:
            return self._say(gettext_noop("{name} is defending."), name=chairs[bout.defender].name)
        if bout.defender == self.seat and bout.taken:
            return self._say(gettext_noop("You are taking. More cards may be thrown in."))
        awaited = each_seat(public.awaited)
        if len(awaited) == 1:
            return self._say(gettext_noop("{name} may throw in or pass."), name=chairs[awaited[0]].name)
        return self._say(gettext_noop("Waiting for the others to throw in or pass."))

    def _advice(self, view: SeatView) -> str:
        bout = view.public.bout
        if not bout.players >> view.seat & 1:
            return self._say(gettext_noop("You are out, and safe. Watch the end, or leave."))
        if not view.moves:
            return ""
        kinds = {move.kind for move in view.moves}
        defender = self.scene.chairs[bout.defender].name
        if TAKE in kinds:
            uncovered = " ".join([card_text(self.language, card) for card in each(bout.uncovered)])
            return self._say(_DEFENCES[COVER in kinds, TRANSFER in kinds], cards=uncovered)
        if PASS in kinds and bout.defender == view.seat:
            return self._say(gettext_noop("Challenge a card, or press Done."))
        if PASS in kinds:
            return self._say(_THROW_INS[ATTACK in kinds, bout.taken], name=defender)
        if ATTACK in kinds and bout.plays:
            return self._say(gettext_noop("{name} is defending. You may throw in."), name=defender)
        if ATTACK in kinds:
            return self._say(gettext_noop("Your lead: play any card against {name}."), name=defender)
        return ""

    def _opening(self) -> list[str]:
        public = self.scene.public
        if self.scene.version or public.past.bout_number > 1:
            return []
        lines = []
        if not public.stock and (kept := public.past.trump_card) is not None:
            lines.append(self._about(self._holder(kept), _KEEPS, card=kept))
        if shown := public.known[public.bout.attacker] & OF_SUIT[public.trump]:
            lines.append(self._about(public.bout.attacker, _SHOWS, card=lowest(shown)))
        return lines

    def _holder(self, card: Card) -> int:
        return next(seat for seat, known in enumerate(self.scene.public.known) if known >> card & 1)

    def _about(self, seat: int, texts: tuple[str, str], **cards: Card) -> str:
        written = {name: card_text(self.language, card) for name, card in cards.items()}
        return self._say(texts[seat != self.seat], name=self.scene.chairs[seat].name, **written)

    def _say(self, text: str, **values: str) -> str:
        return translated(self.language, text).format_map(values)


# By whether the defender can cover, and can transfer.
_DEFENCES = {
    (True, True): gettext_noop("Cover {cards}, transfer, or take."),
    (True, False): gettext_noop("Cover {cards}, or take."),
    (False, True): gettext_noop("You cannot cover {cards}. Transfer, or take."),
    (False, False): gettext_noop("You cannot cover {cards}. Press Take."),
}
# By whether the thrower has a card that fits, and the defender is taking.
_THROW_INS = {
    (True, True): gettext_noop("{name} is taking. Throw in more, or press Done."),
    (True, False): gettext_noop("Throw in a card, or press Done."),
    (False, True): gettext_noop("{name} is taking. Nothing to add: press Done."),
    (False, False): gettext_noop("Nothing to throw in: press Done."),
}
