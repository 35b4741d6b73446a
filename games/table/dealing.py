"""Starting a game."""

from collections.abc import Sequence

from accounts.coins import ledger
from games.lobby.models import Room, Seat, new_seed
from games.rules.record import Record
from games.rules.settings import Rules
from games.rules.shuffle import shuffled_deal
from games.table.loading import setup_of
from games.table.models import Game, Player
from games.table.scheduling import schedule_turn
from games.table.state import dealt
from games.table.store import line_of, store


def deal(room: Room, seats: Sequence[Seat]) -> Game:
    """Deal these seats in, in this order. Call it in a transaction that has locked the room."""
    people = [seat.user for seat in seats if seat.user]
    entropy = [seat.entropy or None for seat in seats]
    cards = shuffled_deal(Rules.from_dict(room.rules), bytes.fromhex(room.seed), entropy)
    alone = len(people) == 1
    # A table with the Mentor on is for learning, so it is never rated.
    mentor = alone or (room.mentor and not room.stake)
    all_registered = len(people) == len(seats) and not any(person.is_guest for person in people)
    game = Game.objects.create(
        room=room,
        deal=Record(cards).as_dict(),
        seed=room.seed,
        entropy=entropy,
        stake=room.stake,
        clock=None if alone else room.clock,
        private=room.private,
        rated=all_registered and not room.private and not mentor,
        mentor=mentor,
    )
    players = Player.objects.bulk_create(
        Player(game=game, seat=number, user=seat.user, bot=seat.bot) for number, seat in enumerate(seats)
    )
    state = dealt(setup_of(game, players), game.started_at.timestamp())
    store([line_of(state)])
    if game.stake:
        ledger.hold_stakes(game.pk, [person.pk for person in people], game.stake)
    room.game, room.seed, room.deals = game, new_seed(), room.deals + 1
    room.save(update_fields=["game", "seed", "deals"])
    if any(entropy):
        room.seats.update(entropy="")
    schedule_turn(state)
    return game
