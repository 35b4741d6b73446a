"""How a bout opens and ends, and the game with it."""

from functools import cache

from games.rules.cards import Card, Cards, as_set
from games.rules.position import Bout, Past, Position, Result
from games.rules.settings import HAND_SIZE, Rules

MAX_IDLE_BOUTS = 50


def open_bout(rules: Rules, hands: tuple[Cards, ...], stock: tuple[Card, ...], first: int, number: int) -> Bout:
    """An empty table, led by seat `first` or, if they are out, the next player."""
    are_in = (True,) * len(hands) if stock else tuple(map(bool, hands))
    return _empty_table(are_in, first, rules.first_bout_limit if number == 1 else rules.bout_limit or rules.deck)


@cache
def _empty_table(are_in: tuple[bool, ...], first: int, limit: int) -> Bout:
    seats = len(are_in)
    players = [seat % seats for seat in range(first, first + seats) if are_in[seat % seats]]
    return Bout(players[0], players[0], players[1], as_set(players), limit)


def end_bout(position: Position) -> Position:
    """Clear the table, draw, and open the next bout or name the durak."""
    rules, trump, _, stock, bout, past, _ = position
    hands = list(position.hands)
    discard, seen = past.discard, past.seen | bout.cards
    if bout.taken:
        hands[bout.defender] |= bout.cards
    else:
        discard |= bout.cards
    if stock:
        stock = _draw(hands, stock, bout)

    penalties = past.penalties
    if any(penalties):
        penalties = tuple([max(0, count - 1) for count in penalties])
        seen |= sum(hand for hand, count in zip(hands, penalties, strict=True) if count)

    gone_out = past.gone_out
    if not stock and hands.count(0) > len(gone_out):
        gone_out = out_so_far(position)
        gone_out += tuple([seat for seat, hand in enumerate(hands) if not hand and seat not in gone_out])

    idle = past.idle_bouts + 1 if bout.taken and len(stock) == len(position.stock) else 0
    past = Past(past.bout_number + 1, past.trump_card, discard, seen, penalties, idle, gone_out, bout)
    result = _result(rules, hands, bout, idle)
    if result is None:
        bout = open_bout(rules, tuple(hands), stock, bout.defender + bout.taken, past.bout_number)
    else:
        bout = Bout(bout.leader, bout.attacker, bout.defender, players=0, limit=0)
    return Position(rules, trump, tuple(hands), stock, bout, past, result)


def out_so_far(position: Position) -> tuple[int, ...]:
    """Everyone who is out, also in mid-bout, in the order that they went."""
    latest_first = dict.fromkeys(play.seat for play in reversed(position.bout.plays))
    return position.past.gone_out + tuple([seat for seat in reversed(latest_first) if not position.is_in(seat)])


def _draw(hands: list[Cards], stock: tuple[Card, ...], bout: Bout) -> tuple[Card, ...]:
    """Refill `hands` in place and return what is left of the stock."""
    order = [seat % len(hands) for seat in range(bout.leader, bout.leader + len(hands))]
    order.remove(bout.defender)
    for seat in (*order, bout.defender):
        wanted = HAND_SIZE - hands[seat].bit_count()
        if wanted > 0:
            hands[seat] |= as_set(stock[:wanted])
            stock = stock[wanted:]
    return stock


def _result(rules: Rules, hands: list[Cards], bout: Bout, idle_bouts: int) -> Result | None:
    holding = len(hands) - hands.count(0)
    if holding == 1:
        return hands.index(max(hands))
    if holding == 0 or idle_bouts >= MAX_IDLE_BOUTS:
        return "draw" if rules.draws else bout.defender
    return None
