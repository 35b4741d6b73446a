"""Whatever players do, in any order, twice or at the same instant, no coin is lost or doubled."""

from collections import Counter
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.utils import timezone
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from accounts.coins import ledger
from accounts.coins.models import Entry
from games.lobby import seating, starting
from games.lobby.models import Room, Status
from games.members import audit
from games.table import absence
from games.table.commit import commit
from games.table.loading import load
from games.table.models import Closure, Game
from games.table.state import By, advance
from games.table.turns import default_move, first_awaited
from tests.rig.racing import attempt, race
from tests.rig.tables import person, stack_cards

OPENING_COINS = (1000, 1000, 260, 120, 30)
SUITS = "HDC"
players = st.integers(0, len(OPENING_COINS) - 1)
manners = st.sampled_from(["once", "repeated", "raced"])
calendar = SimpleNamespace(days_passed=0)
reached = Counter()


def perform(manner, *actions):
    if manner == "raced":
        return race(*actions, actions[0])
    return [attempt(action) for action in actions * (2 if manner == "repeated" else 1)]


def stack_for_a_draw(game):
    """Every attacker holds one seven, and the defender an eight for each."""
    lead, *others = suits = SUITS[: game.players.count() - 1]
    stack_cards(game, "|".join([f"7{lead}", " ".join(f"8{suit}" for suit in suits), *(f"7{suit}" for suit in others)]))


def finish(game):
    while not (state := load(game.pk)).over:
        commit(advance(state, str(default_move(state, first_awaited(state))), By.PLAYER, state.at))


def draw(game):
    """Plays on from the deal, and gives up if another step gets in first."""
    state = load(game.pk)
    if state.version:
        return
    for seat, suit in zip((0, 2, 3), SUITS[: game.players.count() - 1], strict=False):
        for move in (f"{seat} attack 7{suit}", f"1 cover 8{suit} 7{suit}"):
            state = advance(state, move, By.PLAYER, state.at)
            if not commit(state):
                return
    finish(game)


def resign(game):
    seating.leave(game.room, game.players.last().user)


def abandon(game):
    absence.close(game.pk, Closure.ABANDONED)


def waiting_rooms():
    return Room.objects.filter(status=Status.WAITING, seats__isnull=False).distinct().order_by("pk")


def live_games():
    return Game.objects.filter(ended_at=None).select_related("room").order_by("pk")


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.people = [person() for _ in OPENING_COINS]
        self.coins = {user.pk: coins for user, coins in zip(self.people, OPENING_COINS, strict=True)}
        for user in self.people[2:]:
            ledger.adjust(user, self.coins[user.pk] - 1000, "Earlier losses", None)
        self.counted_games, self.top_ups = set(), set()

    @rule(who=st.lists(players, min_size=2, max_size=4, unique=True), stake=st.sampled_from([25, 100, 250]), how=manners)
    def sit(self, who, stake, how):
        host, *others = (self.people[number] for number in who)
        attempt(lambda: seating.open_room(host, size=4, stake=stake))
        if room := seating.room_of(host):
            perform(how, *(partial(seating.sit, room, user) for user in others))

    @precondition(lambda self: waiting_rooms().exists())
    @rule(how=manners)
    def deal(self, how):
        room = waiting_rooms().last()
        seated = [seat.user for seat in room.seats.order_by("pk")]
        perform(how, *(partial(starting.agree, room, user) for user in seated))
        perform(how, partial(starting.start, room, seated[0]), partial(self.take_top_up, seated[-1]))
        for game in live_games().filter(room=room):
            stack_for_a_draw(game)

    @precondition(lambda self: live_games().exists())
    @rule(endings=st.lists(st.sampled_from([draw, finish, resign, abandon]), min_size=1, max_size=3), how=manners)
    def end(self, endings, how):
        game = live_games().first()
        perform(how, *(partial(ending, game) for ending in endings), partial(self.take_top_up, game.players.last().user))
        game.refresh_from_db()
        assert game.ended_at
        reached[how] += 1

    @rule(who=players, how=manners, next_day=st.booleans())
    def top_up(self, who, how, next_day):
        calendar.days_passed += next_day
        perform(how, partial(self.take_top_up, self.people[who]))

    def take_top_up(self, user):
        amount = ledger.top_up(user).amount
        assert 0 < amount <= 200
        assert (user.pk, calendar.days_passed) not in self.top_ups
        self.top_ups.add((user.pk, calendar.days_passed))
        self.coins[user.pk] += amount
        reached["top-up"] += 1

    @invariant()
    def everyone_has_what_the_results_say_and_the_audit_is_clean(self):
        for game in Game.objects.filter(ended_at__isnull=False).exclude(pk__in=self.counted_games):
            self.count_result(game)
        for user in self.people:
            staked = sum(game.stake for game in live_games().filter(players__user=user))
            assert (ledger.balance(user), ledger.held(user)) == (self.coins[user.pk] - staked, staked)
        assert audit.run().faults == []

    def count_result(self, game):
        self.counted_games.add(game.pk)
        seats = list(game.players.all())
        for player in seats:
            self.coins[player.user_id] += player.coins
        won = [player.coins for player in seats if player.seat != game.durak]
        assert sum(won) == (0 if game.durak is None else game.stake) == sum(won) - sum(player.coins for player in seats)
        assert max(won) - min(won) <= (game.durak is not None)
        assert Entry.objects.filter(pot=game.pk, kind="stake").count() == len(seats)
        left = any(player.left for player in seats)
        reached["abandoned" if game.closed else "drawn" if game.durak is None else "resigned" if left else "lost"] += 1
        reached["odd coins"] += max(won) - min(won)

    def teardown(self):
        call_command("flush", "--no-input", inhibit_post_migrate=True)


@pytest.mark.django_db(transaction=True)
def test_coins_add_up_whatever_happens(monkeypatch):
    today = timezone.now()
    monkeypatch.setattr(ledger, "timezone", SimpleNamespace(now=lambda: today + timedelta(calendar.days_passed)))
    # No shrinking: a race does not replay.
    run_state_machine_as_test(Evening, settings=settings(max_examples=10, stateful_step_count=30, phases=[Phase.generate]))
    print(reached)
    assert {"raced", "repeated", "top-up", "abandoned", "drawn", "resigned", "lost"} <= set(reached)
