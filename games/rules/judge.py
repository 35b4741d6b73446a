"""Where a move is judged: `play` gives the next position, or the reason why there is none."""

from games.rules import rights
from games.rules.bouts import end_bout
from games.rules.cards import Cards, Suit, each
from games.rules.moves import ATTACK, CHALLENGE, COVER, NO_CARD, PASS, RESIGN, TAKE, TRANSFER, Move, Refusal
from games.rules.position import Bout, Position


def play(position: Position, move: Move) -> Position | Refusal:
    return _refusal(position, move) or after(position, move)


def after(position: Position, move: Move) -> Position:
    """The position after a move that is known to be legal."""
    rules, trump, hands, stock, bout, past, _ = position
    seat, kind, card, _ = move
    if kind is PASS:
        bout = Bout(*bout[:-2], bout.passed | 1 << seat, bout.checked)
    elif kind is TAKE:
        bout = Bout(*bout[:-3], len(bout.plays), 0, bout.checked)
    elif kind is RESIGN:
        return position._replace(result=seat)
    elif kind is CHALLENGE:
        return _challenged(position, move)
    else:
        hands = (*hands[:seat], hands[seat] ^ 1 << card, *hands[seat + 1 :])
        bout = _laid(bout, move, keep_passes=kind is ATTACK and not rules.tricky)
        if kind is TRANSFER:
            bout = bout._replace(attacker=seat, defender=position.next_in(seat))
    position = Position(rules, trump, hands, stock, bout, past)
    return end_bout(position) if bout.answered and not rights.yet_to_pass(position) else position


def legal_moves(position: Position, seat: int) -> tuple[list[Move], list[Move]]:
    """A seat's honest moves and its cheats. Resigning is left out."""
    honest: list[Move] = []
    cheats: list[Move] = []
    if position.result is not None:
        return honest, cheats
    hand, bout = position.hands[seat], position.bout
    defending = rights.bar_to_defend(position, seat) is None
    if defending:
        ways = [(COVER, target) for target in each(bout.uncovered)]
        if rights.bar_to_transfer(position, seat) is None:
            ways.append((TRANSFER, NO_CARD))
    else:
        ways = [] if rights.bar_to_attack(position, seat) else [(ATTACK, NO_CARD)]
    for kind, target in ways:
        fitting = hand & rights.honest_cards(bout, position.trump, kind, target)
        honest += [Move(seat, kind, card, target) for card in each(fitting)]
        if rights.may_cheat(position, seat):
            cheats += [Move(seat, kind, card, target) for card in each(hand ^ fitting)]
    if defending:
        honest.append(Move(seat, TAKE))
    elif rights.bar_to_pass(position, seat) is None:
        honest.append(Move(seat, PASS))
    if position.rules.tricky:
        open_to_doubt = [card for card in each(bout.cards) if not rights.bar_to_challenge(position, seat, card)]
        honest += [Move(seat, CHALLENGE, card) for card in open_to_doubt]
    return honest, cheats


def is_cheat(bout: Bout, trump: Suit, move: Move) -> bool:
    """Whether playing this move on this table would be a cheat."""
    if move.kind not in (ATTACK, COVER, TRANSFER):
        return False
    return not rights.honest_cards(bout, trump, move.kind, move.target) >> move.card & 1


def rewound(bout: Bout, plays: int) -> Bout:
    """The bout as it was when only this many cards had been played, with passes cleared."""
    earlier = Bout(bout.leader, bout.leader, bout.defender, bout.players, bout.limit)
    for move in bout.plays[:plays]:
        earlier = _laid(earlier, move, keep_passes=False)
    transfers = [(index, move.seat) for index, move in enumerate(bout.plays) if move.kind is TRANSFER]
    return earlier._replace(
        attacker=next((seat for index, seat in reversed(transfers) if index < plays), bout.leader),
        defender=next((seat for index, seat in transfers if index >= plays), bout.defender),
        taken_after=bout.taken_after if bout.taken_after is not None and bout.taken_after <= plays else None,
        checked=bout.checked & earlier.cards,
    )


def _refusal(position: Position, move: Move) -> Refusal | None:
    seat, kind, card, target = move
    if position.result is not None:
        return Refusal.GAME_OVER
    if not 0 <= seat < len(position.hands):
        return Refusal.MALFORMED
    if kind is PASS:
        return rights.bar_to_pass(position, seat)
    if kind is TAKE:
        return rights.bar_to_defend(position, seat)
    if kind is RESIGN:
        return None if position.is_in(seat) else Refusal.NOT_IN
    if kind is CHALLENGE:
        return rights.bar_to_challenge(position, seat, card)
    if not position.hands[seat] >> card & 1:
        return Refusal.NOT_YOUR_CARD
    if refusal := _BARS[kind](position, seat):
        return refusal
    if kind is COVER and not position.bout.uncovered >> target & 1:
        return Refusal.NOT_UNCOVERED
    if is_cheat(position.bout, position.trump, move) and not rights.may_cheat(position, seat):
        return Refusal.DOES_NOT_BEAT if kind is COVER else Refusal.WRONG_RANK
    return None


_BARS = {ATTACK: rights.bar_to_attack, COVER: rights.bar_to_defend, TRANSFER: rights.bar_to_transfer}


def _laid(bout: Bout, move: Move, *, keep_passes: bool) -> Bout:
    """The bout with one more card on the table."""
    leader, attacker, defender, players, limit, plays, cards, uncovered, taken_after, passed, checked = bout
    cards |= 1 << move.card
    uncovered ^= 1 << (move.target if move.kind is COVER else move.card)
    passed = passed if keep_passes else 0
    return Bout(
        leader, attacker, defender, players, limit, (*plays, move), cards, uncovered, taken_after, passed, checked
    )


def _challenged(position: Position, challenge: Move) -> Position:
    bout = position.bout
    index = [move.card for move in bout.plays].index(challenge.card)
    doubted, earlier = bout.plays[index], rewound(bout, index)
    if not is_cheat(earlier, position.trump, doubted):
        upheld = bout._replace(passed=0, checked=bout.checked | 1 << doubted.card)
        return _penalised(position._replace(bout=upheld), challenge.seat, shown=0)
    hands = list(position.hands)
    for move in bout.plays[index:]:
        hands[move.seat] |= 1 << move.card
    if doubted.kind is not ATTACK:
        earlier = earlier._replace(taken_after=index)
    return _penalised(position._replace(hands=tuple(hands), bout=earlier), doubted.seat, shown=bout.cards)


def _penalised(position: Position, seat: int, shown: Cards) -> Position:
    penalties = list(position.past.penalties)
    penalties[seat] = penalties[seat] + 1 if penalties[seat] else 2
    seen = position.past.seen | shown | position.hands[seat]
    return position._replace(past=position.past._replace(penalties=tuple(penalties), seen=seen))
