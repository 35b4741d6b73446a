"""Who may do what in a position. Judging a move and listing the moves both ask here."""

from games.rules.cards import BEATERS, EVERY_CARD, Card, Cards, Suit, sharing_a_rank
from games.rules.moves import ATTACK, COVER, Kind, Refusal
from games.rules.position import Bout, Position, Seats


def room(position: Position) -> int:
    """How many attack cards may still be added."""
    bout = position.bout
    spare = position.hands[bout.defender].bit_count() - bout.uncovered.bit_count()
    return max(0, min(bout.limit - bout.attacks, spare))


def throwers(position: Position) -> Seats:
    rules, _, hands, _, bout, past, _ = position
    seats = 0
    for seat, hand in enumerate(hands):
        if hand and not past.penalties[seat]:
            seats |= 1 << seat
    if rules.throw_in == "neighbours":
        seats &= 1 << position.next_in(bout.defender) | 1 << position.next_in(bout.defender, -1)
    if rules.throw_in_from == "cover" and bout.cards == bout.uncovered and not bout.taken:
        seats &= 1 << bout.attacker
    return seats & ~(1 << bout.defender)


def yet_to_pass(position: Position) -> Seats:
    """Whose pass an answered bout still waits for; it ends when there is nobody."""
    if position.rules.tricky:
        return position.bout.players & ~position.bout.passed
    return throwers(position) & ~position.bout.passed if room(position) else 0


def awaited(position: Position) -> Seats:
    """Who the game cannot go on without. Others may have a move too."""
    bout = position.bout
    if position.result is not None:
        return 0
    if not bout.plays:
        return 1 << bout.attacker
    return yet_to_pass(position) if bout.answered else 1 << bout.defender


def honest_cards(bout: Bout, trump: Suit, kind: Kind, target: Card) -> Cards:
    """The cards that pass the three checks which a tricky table lifts."""
    if kind is COVER:
        return BEATERS[trump][target]
    if kind is ATTACK:
        return sharing_a_rank(bout.cards) if bout.cards else EVERY_CARD
    return sharing_a_rank(1 << bout.plays[0].card)


def may_cheat(position: Position, seat: int) -> bool:
    return position.rules.tricky and not position.past.penalties[seat]


def bar_to_attack(position: Position, seat: int) -> Refusal | None:
    bout = position.bout
    if not bout.plays:
        return None if seat == bout.attacker else Refusal.NOT_YOUR_LEAD
    if not throwers(position) >> seat & 1:
        return Refusal.NOT_A_THROWER
    if bout.passed >> seat & 1:
        return Refusal.ALREADY_PASSED
    return None if room(position) else Refusal.NO_ROOM


def bar_to_defend(position: Position, seat: int) -> Refusal | None:
    """What stops a cover, a transfer or a take."""
    bout = position.bout
    if seat != bout.defender:
        return Refusal.NOT_THE_DEFENDER
    if bout.taken:
        return Refusal.ALREADY_TAKING
    return None if bout.uncovered else Refusal.NOTHING_TO_ANSWER


def bar_to_transfer(position: Position, seat: int) -> Refusal | None:
    bout = position.bout
    if not position.rules.transfer:
        return Refusal.NO_TRANSFERS
    if refusal := bar_to_defend(position, seat):
        return refusal
    if bout.cards != bout.uncovered:
        return Refusal.ALREADY_COVERING
    if bout.attacks >= bout.limit:
        return Refusal.NO_ROOM
    receiver = position.next_in(seat)
    if receiver == seat or position.hands[receiver].bit_count() <= bout.attacks:
        return Refusal.NEXT_HAS_TOO_FEW
    return None


def bar_to_pass(position: Position, seat: int) -> Refusal | None:
    if not position.bout.answered:
        return Refusal.TOO_EARLY_TO_PASS
    if position.bout.passed >> seat & 1:
        return Refusal.ALREADY_PASSED
    return None if yet_to_pass(position) >> seat & 1 else Refusal.NOT_A_THROWER


def bar_to_challenge(position: Position, seat: int, card: Card) -> Refusal | None:
    bout = position.bout
    if not position.rules.tricky:
        return Refusal.NO_CHALLENGES
    if not bout.players >> seat & 1:
        return Refusal.NOT_IN
    if not bout.cards >> card & 1:
        return Refusal.NOT_ON_THE_TABLE
    if bout.checked >> card & 1:
        return Refusal.ALREADY_CHECKED
    return Refusal.OWN_CARD if any(play.card == card and play.seat == seat for play in bout.plays) else None
