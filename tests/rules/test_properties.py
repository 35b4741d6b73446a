"""What holds in every game, under every setting."""

import itertools
import random

from hypothesis import given, settings, strategies

from games.rules.cards import DECKS, as_set, each
from games.rules.judge import legal_moves, play
from games.rules.moves import ATTACK, CHALLENGE, COVER, PASS, TAKE, TRANSFER, Move, Refusal, parse_move
from games.rules.position import each_seat
from games.rules.pot import shares
from games.rules.record import Record
from games.rules.rights import awaited
from games.rules.view import public_view, seat_view
from tests.rig.positions import deals, every_legal_move, random_game

games = given(deals(), strategies.integers(0, 2**32))


@games
def test_no_card_is_lost_or_doubled(deal, seed):
    for table in random_game(deal, seed):
        places = [*table.hands, as_set(table.stock), table.bout.cards, table.past.discard]
        assert sorted(card for place in places for card in each(place)) == each(DECKS[deal.rules.deck])
        assert table.bout.cards == as_set(move.card for move in table.bout.plays)


@games
def test_a_live_game_awaits_someone_and_each_awaited_seat_has_an_honest_move(deal, seed):
    for table in random_game(deal, seed):
        assert bool(awaited(table)) == (table.result is None)
        for seat in each_seat(awaited(table)):
            assert any(move.kind is not CHALLENGE for move in legal_moves(table, seat)[0])


@games
def test_every_game_ends_and_its_pot_is_shared_whole(deal, seed):
    *_, last = itertools.islice(random_game(deal, seed), 50_000)
    assert last.result is not None
    assert every_legal_move(last) == []
    taken = shares(last, 25)
    assert sum(taken) == 25 * len(deal.hands)
    assert taken.count(0) == (last.result != "draw")


def conceivable_moves(table):
    cards = each(DECKS[table.rules.deck])
    targets = [*each(table.bout.cards), cards[0]]
    for seat in range(len(table.hands) + 1):
        yield from (Move(seat, TAKE), Move(seat, PASS))
        for card in cards:
            yield from (Move(seat, kind, card) for kind in (ATTACK, TRANSFER, CHALLENGE))
            yield from (Move(seat, COVER, card, target) for target in targets)


@settings(max_examples=60)
@games
def test_a_move_is_accepted_exactly_when_it_is_listed(deal, seed):
    tables = list(random_game(deal, seed))
    for table in [*random.Random(seed).sample(tables, 8), *tables[-3:]]:
        accepted = {move for move in conceivable_moves(table) if not isinstance(play(table, move), Refusal)}
        listed = every_legal_move(table)
        assert sorted(listed) == sorted(accepted)
        assert [parse_move(str(move)) for move in listed] == listed


def with_unseen_cards_swapped(table, seat, rng):
    unseen = (sum(table.hands) | as_set(table.stock)) & ~table.past.seen
    unseen &= ~table.hands[seat] if seat is not None else -1
    swap = dict(zip(each(unseen), rng.sample(each(unseen), unseen.bit_count()), strict=True))
    hands = tuple(as_set(swap.get(card, card) for card in each(hand)) for hand in table.hands)
    return table._replace(hands=hands, stock=tuple(swap.get(card, card) for card in table.stock))


@settings(max_examples=60)
@games
def test_a_view_does_not_change_when_unseen_cards_are_swapped(deal, seed):
    rng, shown = random.Random(seed), as_set({deal.lowest_trump, deal.position().past.trump_card} - {None})
    for table in random_game(deal, seed):
        # `seen` decides what may be swapped, so check it against a tally kept here.
        shown |= table.bout.cards | (table.past.last_bout.cards if table.past.last_bout else 0)
        shown |= sum(hand for hand, penalty in zip(table.hands, table.past.penalties, strict=True) if penalty)
        assert table.past.seen & ~shown == 0
        seat = rng.randrange(len(table.hands))
        assert seat_view(with_unseen_cards_swapped(table, seat, rng), seat) == seat_view(table, seat)
        assert public_view(with_unseen_cards_swapped(table, None, rng)) == public_view(table)


@given(deals())
def test_a_deal_survives_being_written_and_read(deal):
    assert Record.from_dict(Record(deal).as_dict()).deal == deal
