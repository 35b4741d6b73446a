"""Each fact is checked against the real cards and the engine, by other means than those that found it."""

from collections import Counter
from functools import cached_property
from itertools import permutations

from games.bots import advise
from games.bots.habits import next_to_act
from games.bots.reasons import Fact, Reason, differences
from games.bots.solver import Outcome
from games.bots.yardsticks import plain_moves
from games.rules import rights
from games.rules.bouts import end_bout
from games.rules.cards import each, rank_of, suit_of
from games.rules.judge import after, play
from games.rules.moves import ATTACK, CHALLENGE, NO_CARD, PASS, TAKE, TRANSFER, Move
from games.rules.view import seat_view
from tests.bots.test_endgame import forgetful, minimax, small_endings


class Claim:
    """A method for each fact says whether it is true of this move, and false of the other."""

    def __init__(self, table, move, other, reason):
        self.table, self.bout, self.move, self.other = table, table.bout, move, other
        self.fact, self.card, self.count = reason

    def holds(self):
        return getattr(self, self.fact)()

    @cached_property
    def hand(self):
        return each(self.table.hands[self.move.seat])

    def trump(self, card):
        return card != NO_CARD and suit_of(card) == self.table.trump

    def beats(self, card, target):
        return card > target if suit_of(card) == suit_of(target) else self.trump(card)

    def answers(self, move):
        """The cards that beat it and that, for all the seat has seen, the defender could hold."""
        table, defence = self.table, self.table.hands[self.bout.defender]
        hidden = [card for seat, hand in enumerate(table.hands) if seat != move.seat for card in each(hand)]
        hidden = [card for card in (*hidden, *table.stock[:-1]) if not table.past.seen >> card & 1]
        possible = set(each(defence)) | (set(hidden) if defence & ~table.past.seen else set())
        return [card for card in possible if self.beats(card, move.card)]

    def partners(self, card):
        same = [one for one in self.hand if one != card and rank_of(one) == rank_of(card) and not self.trump(one)]
        return 0 if card == NO_CARD or self.trump(card) else len(same)

    def suit(self, card):
        return sum(suit_of(one) == suit_of(card) for one in self.hand)

    def ranks_on_table(self, *more):
        return {rank_of(card) for card in (*each(self.bout.cards), *more)}

    def kept(self):
        return self.card == self.other.card != self.move.card and self.card in self.hand

    def last_card(self):
        return self.hand == [self.move.card] and not self.table.stock and self.other.card == NO_CARD

    def unbeatable(self):
        return not self.answers(self.move) and (self.other.kind is PASS or self.answers(self.other))

    def forces_trump(self):
        other_does_not = self.other.kind is PASS or not all(map(self.trump, self.answers(self.other)))
        return all(map(self.trump, self.answers(self.move))) and other_does_not

    def harder_to_beat(self):
        return self.kept() and len(self.answers(self.move)) < len(self.answers(self.other))

    def keeps_trump(self):
        return self.kept() and self.trump(self.card) and not self.trump(self.move.card)

    def no_new_rank(self):
        return self.ranks_on_table(self.move.card) == self.ranks_on_table() < self.ranks_on_table(self.other.card)

    def rank_exhausted(self):
        held = [card for card in each(sum(self.table.hands)) if card not in self.hand]
        return rank_of(self.move.card) not in map(rank_of, held) and rank_of(self.other.card) != rank_of(self.move.card)

    def avoids_known_rank(self):
        throw_in = Move(self.bout.attacker, ATTACK, self.card)
        allowed = [
            throw_in in seat_view(after(self.table, move), throw_in.seat).moves for move in (self.move, self.other)
        ]
        return allowed == [False, True]

    def follow_up(self):
        led = after(self.table, self.move)
        throw_ins = [move for move in plain_moves(seat_view(led, self.move.seat)) if not self.trump(move.card)]
        return self.count == len(throw_ins) > self.partners(self.other.card)

    def keeps_pair(self):
        return self.kept() and self.partners(self.card) and not self.partners(self.move.card)

    def keeps_higher(self):
        lower = rank_of(self.move.card) < rank_of(self.card)
        return self.kept() and lower and self.trump(self.card) == self.trump(self.move.card)

    def long_suit(self):
        return self.kept() and self.count == self.suit(self.move.card) > self.suit(self.card)

    def keeps_suit(self):
        return self.kept() and self.suit(self.card) == 1 < self.suit(self.move.card)

    def spares_plain(self):
        return self.kept() and self.trump(self.move.card) and self.count == self.suit(self.move.card) > 1

    def keeps_card(self):
        return self.kept() and self.move.card == NO_CARD

    def passes_attack_on(self):
        bout = after(self.table, self.move).bout
        moved_on = bout.defender != self.move.seat and self.other.kind is not TRANSFER
        return moved_on and bout.uncovered.bit_count() == self.count

    def avoids_picking_up(self):
        return self.other.kind is TAKE and self.count == self.bout.cards.bit_count()

    def cannot_cover_all(self):
        targets = each(self.bout.uncovered)
        useful = [card for card in self.hand if any(self.beats(card, target) for target in targets)]
        return not any(all(map(self.beats, covers, targets)) for covers in permutations(useful, len(targets)))

    def gains_trumps(self):
        return self.move.kind is TAKE and self.count == sum(map(self.trump, each(self.bout.cards))) > 0

    def gains_rank(self):
        matches = rank_of(self.card) in map(rank_of, self.hand)
        return self.move.kind is TAKE and self.card in each(self.bout.cards) and matches

    def denies_trump(self):
        return self.kept() and self.trump(self.card) and self.bout.taken

    def loads_taker(self):
        return self.bout.taken and (self.move.kind, self.other.kind) == (ATTACK, PASS)

    def draws_fresh(self):
        hands = list(self.table.hands)
        hands[self.move.seat] ^= 1 << self.move.card
        with_it, without = (end_bout(self.table._replace(hands=held)) for held in (self.table.hands, tuple(hands)))
        return with_it.hands[self.move.seat].bit_count() == without.hands[self.move.seat].bit_count()

    def presses(self):
        return not self.bout.taken and (self.move.kind, self.other.kind) == (ATTACK, PASS)

    def judgement(self):
        return self.move != self.other

    no_better = judgement

    def only_move(self):
        return self.hand == [self.move.card]

    def cannot_cover(self):
        return not any(self.beats(card, target) for card in self.hand for target in each(self.bout.uncovered))

    def nothing_to_add(self):
        barred = rights.bar_to_attack(self.table, self.move.seat)
        return barred or not self.ranks_on_table() & set(map(rank_of, self.hand))

    def caught(self, challenge):
        return not play(self.table, challenge).bout.checked >> challenge.card & 1

    def cheat(self):
        return self.move.kind is CHALLENGE and self.caught(self.move)

    def no_cheat(self):
        return not any(map(self.caught, seat_view(self.table, self.move.seat).moves))

    def outcome(self, move):
        return minimax(forgetful(after(self.table, move)), move.seat)

    def other_loses(self):
        return self.outcome(self.move) > self.outcome(self.other) == Outcome.LOSS

    def other_draws(self):
        return self.outcome(self.move) > self.outcome(self.other) == Outcome.DRAW


def test_every_difference_between_any_two_moves_holds(positions):
    met = Counter()
    for table in positions:
        view = seat_view(table, next_to_act(table))
        for move, other in permutations(plain_moves(view)[-4:], 2):
            for reason in differences(view, move, other):
                assert Claim(table, move, other, reason).holds(), (reason, move, other, table)
                met[reason.fact] += 1
    facts = list(Fact)
    assert set(met) == set(facts[facts.index(Fact.LAST_CARD) :])
    assert len(positions) > 3000


def test_every_seat_with_a_move_gets_a_legal_honest_hint_with_a_true_reason(positions, hasty_master):
    met = Counter()
    for table in positions[::6]:
        for seat in range(len(table.hands)):
            view = seat_view(table, seat)
            advice = advise(view)
            assert (advice is None) == (not view.moves)
            if advice is None or advice.reason.fact in (Fact.OTHER_LOSES, Fact.OTHER_DRAWS):
                continue
            assert advice.move in view.moves
            assert not (advice.wait and view.public.awaited >> seat & 1)
            waits_to_throw = advice.wait and advice.move.kind is ATTACK
            move, other = (Move(seat, PASS), advice.move) if waits_to_throw else (advice.move, advice.other)
            assert Claim(table, move, other, advice.reason).holds(), (advice, table)
            met[advice.reason.fact] += 1
    assert {Fact.ONLY_MOVE, Fact.CANNOT_COVER, Fact.NOTHING_TO_ADD, Fact.CHEAT, Fact.NO_CHEAT} < set(met)
    assert met[Fact.JUDGEMENT] + met[Fact.NO_BETTER] < met.total() / 20


def test_a_forced_win_is_claimed_exactly_when_minimax_finds_one():
    met = set()
    for table in small_endings(80, 7):
        advice = advise(seat_view(table, 0))
        if advice.other:
            claim = Claim(table, advice.move, advice.other, advice.reason)
            assert claim.holds()
            assert advice.wins == (claim.outcome(advice.move) == Outcome.WIN)
            met.add(advice.reason)
    assert {Reason(Fact.OTHER_LOSES), Reason(Fact.OTHER_DRAWS)} < met


def test_no_win_is_promised_at_a_tricky_table():
    assert not any(advise(seat_view(table, 0)).wins for table in small_endings(20, 6, tricky=True))
