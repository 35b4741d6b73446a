"""Advice as one or two sentences: what to do, why, and whether it is sure to win."""

from django.utils.translation import get_language, gettext_noop, ngettext
from django.utils.translation import gettext as _

from games.bots import Advice
from games.bots.reasons import Fact, Reason
from games.rules.cards import Card
from games.rules.moves import ATTACK, CHALLENGE, COVER, NO_CARD, PASS, TAKE, TRANSFER, Move
from games.table.wording import card_text

_LEAD = gettext_noop("Lead the {card}: {why}.")
_WAIT = gettext_noop("Wait for now: {why}.")
_ACTIONS = {
    ATTACK: gettext_noop("Throw in the {card}: {why}."),
    COVER: gettext_noop("Cover the {target} with the {card}: {why}."),
    TRANSFER: gettext_noop("Transfer with the {card}: {why}."),
    TAKE: gettext_noop("Take: {why}."),
    PASS: gettext_noop("Say Done: {why}."),
    CHALLENGE: gettext_noop("Challenge the {card}: {why}."),
}
# The move that was not chosen, as the subject of a clause.
_OTHER_LEAD = gettext_noop("leading the {card}")
_OTHERS = {
    ATTACK: gettext_noop("throwing in the {card}"),
    COVER: gettext_noop("covering the {target} with the {card}"),
    TRANSFER: gettext_noop("transferring with the {card}"),
    TAKE: gettext_noop("taking"),
    PASS: gettext_noop("saying Done"),
}
_CLAUSES = {
    Fact.ONLY_MOVE: gettext_noop("it is your only card"),
    Fact.CANNOT_COVER: gettext_noop("nothing in your hand beats the attack"),
    Fact.NOTHING_TO_ADD: gettext_noop("there is nothing that you can add"),
    Fact.CHEAT: gettext_noop("it was played against the rules"),
    Fact.NO_CHEAT: gettext_noop("there is no cheat to challenge, and a wrong challenge is penalised"),
    Fact.OTHER_LOSES: gettext_noop("against best play, {other} loses"),
    Fact.OTHER_DRAWS: gettext_noop("against best play, {other} only draws"),
    Fact.LAST_CARD: gettext_noop("it is your last card, and there are none left to draw"),
    Fact.UNBEATABLE: gettext_noop("the defender has no card that beats it"),
    Fact.FORCES_TRUMP: gettext_noop("the defender can beat it only with a trump"),
    Fact.KEEPS_TRUMP: gettext_noop("that saves your trump, the {card}, for later"),
    Fact.NO_NEW_RANK: gettext_noop("its rank is already on the table, so nothing new can be thrown in"),
    Fact.RANK_EXHAUSTED: gettext_noop("nobody else holds a card of its rank, so nothing new can be thrown in"),
    Fact.AVOIDS_KNOWN_RANK: gettext_noop("the attacker holds the {card}, and {other} would let it be thrown in"),
    Fact.KEEPS_PAIR: gettext_noop("that keeps the {card} with another of its rank, to be played together"),
    Fact.KEEPS_HIGHER: gettext_noop("the lower card goes, and you keep the stronger {card}"),
    Fact.KEEPS_SUIT: gettext_noop("that keeps the {card}, your only card of its suit"),
    Fact.CANNOT_COVER_ALL: gettext_noop("your hand cannot cover all of these cards, so there is no point in starting"),
    Fact.GAINS_RANK: gettext_noop("you pick up the {card}, which goes with a card of the same rank in your hand"),
    Fact.KEEPS_CARD: gettext_noop("that keeps the {card} in your hand for a later bout"),
    Fact.DENIES_TRUMP: gettext_noop("throwing in the {card} would hand the defender a trump"),
    Fact.LOADS_TAKER: gettext_noop("the defender is taking, so it leaves your hand and adds to theirs"),
    Fact.DRAWS_FRESH: gettext_noop("you are rid of it and draw a fresh card in its place"),
    Fact.PRESSES: gettext_noop("you have one card fewer, and the defender has one more to answer"),
    Fact.HARDER_TO_BEAT: gettext_noop("of the cards that the defender may hold, fewer beat it than beat the {card}"),
    Fact.JUDGEMENT: gettext_noop("by my estimate, {other} makes you likelier to end as the durak"),
    Fact.NO_BETTER: gettext_noop("{other} comes next, but by my estimate it is no better"),
}


def explain(advice: Advice) -> str:
    """In the active language."""
    move, reason = advice.move, advice.reason
    other = _other(advice.other, lead=advice.lead) if advice.other else ""
    why = _clause(reason).format(card=_card(reason.card), count=reason.number, other=other)
    action = _WAIT if advice.wait else _LEAD if advice.lead else _ACTIONS[move.kind]
    sentence = _(action).format(card=_card(move.card), target=_card(move.target), why=why)
    if advice.wins:
        return sentence + " " + _("From here you can force a win.")
    if advice.twin:
        return sentence + " " + _("I rate {other} about the same.").format(other=_other(advice.twin, lead=advice.lead))
    return sentence


def no_move() -> str:
    return _("You have no move to make just now.")


def _other(move: Move, *, lead: bool) -> str:
    return _(_OTHER_LEAD if lead else _OTHERS[move.kind]).format(card=_card(move.card), target=_card(move.target))


def _card(card: Card) -> str:
    return "" if card == NO_CARD else card_text(get_language(), card)


def _clause(reason: Reason) -> str:
    count = reason.number
    match reason.fact:
        case Fact.FOLLOW_UP:
            return ngettext(
                "you have {count} more card of its rank to throw in after it",
                "you have {count} more cards of its rank to throw in after it",
                count,
            )
        case Fact.LONG_SUIT:
            return ngettext(
                "you hold {count} card of its suit, so it is easier to spare than the {card}",
                "you hold {count} cards of its suit, so it is easier to spare than the {card}",
                count,
            )
        case Fact.PASSES_ATTACK_ON:
            return ngettext(
                "the next player has {count} card to answer instead of you",
                "the next player has {count} cards to answer instead of you",
                count,
            )
        case Fact.AVOIDS_PICKING_UP:
            return ngettext(
                "taking would add {count} card to your hand and cost you the next lead",
                "taking would add {count} cards to your hand and cost you the next lead",
                count,
            )
        case Fact.GAINS_TRUMPS:
            return ngettext("the table holds {count} trump for you", "the table holds {count} trumps for you", count)
        case Fact.SPARES_PLAIN:
            return ngettext(
                "with {count} trump you can spare one, and you keep the {card}",
                "with {count} trumps you can spare one, and you keep the {card}",
                count,
            )
    return _(_CLAUSES[reason.fact])
