"""Who gets what of the stakes."""

from games.rules.bouts import out_so_far
from games.rules.position import Position


def shares(position: Position, stake: int) -> list[int]:
    """What each seat takes from the pot. Without a durak, every stake goes back."""
    seats, durak = len(position.hands), position.result
    if not isinstance(durak, int):
        return [stake] * seats
    winners = [seat for seat in dict.fromkeys((*out_so_far(position), *range(seats))) if seat != durak]
    share, odd_coins = divmod(stake * seats, len(winners))
    return [0 if seat == durak else share + (seat in winners[:odd_coins]) for seat in range(seats)]
