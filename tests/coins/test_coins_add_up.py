"""Whatever players do, in any order, twice or at the same instant, no coin is lost or doubled."""

from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.utils import timezone
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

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
pytestmark = pytest.mark.django_db(transaction=True)

SUITS = "HDC"
MANNERS = ["once", "repeated", "raced"]
players = st.integers(0, len(OPENING_COINS) - 1)
manners = st.sampled_from(MANNERS)
calendar = SimpleNamespace(days_passed=0)


def perform(manner, *actions):
    if manner == "raced":
        return race(*actions, actions[0])
    return [attempt(action) for action in actions * (2 if manner == "repeated" else 1)]


def stack_for_a_draw(game):
    """Every attacker holds one seven, and the defender an eight for each."""
    lead, *others = suits = SUITS[: game.players.count() - 1]
    stack_cards(game, "|".join([f"7{lead}", " ".join(f"8{suit}" for suit in suits), *(f"7{suit}" for suit in others)]))


def finish(game):
    """The plainest moves, in which the defender takes and so loses."""
    state = load(game.pk)
    while not state.over:
        state = advance(state, str(default_move(state, first_awaited(state))), By.PLAYER, state.at)
        if not commit(state):
            state = load(game.pk)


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
    """No rule has a precondition: a race may go either way, and Hypothesis needs the same choices each time."""

    def __init__(self):
        super().__init__()
        self.people = [person() for _ in OPENING_COINS]
        self.coins = {user.pk: coins for user, coins in zip(self.people, OPENING_COINS, strict=True)}
        for user in self.people[2:]:
            ledger.adjust(user, self.coins[user.pk] - 1000, "Earlier losses", None)
        self.counted_games, self.top_ups = set(), set()

    @rule(
        who=st.lists(players, min_size=2, max_size=4, unique=True), stake=st.sampled_from([25, 100, 250]), how=manners
    )
    def sit(self, who, stake, how):
        host, *others = (self.people[number] for number in who)
        attempt(lambda: seating.open_room(host, size=4, stake=stake))
        if room := seating.room_of(host):
            perform(how, *(partial(seating.sit, room, user) for user in others))

    @rule(how=manners)
    def deal(self, how):
        if not (room := waiting_rooms().last()):
            return
        seated = [seat.user for seat in room.seats.order_by("pk")]
        perform(how, *(partial(starting.agree, room, user) for user in seated))
        perform(how, partial(starting.start, room, seated[0]), partial(self.take_top_up, seated[-1]))
        for game in live_games().filter(room=room):
            stack_for_a_draw(game)

    @rule(endings=st.lists(st.sampled_from([draw, finish, resign, abandon]), min_size=1, max_size=3), how=manners)
    def end(self, endings, how):
        if not live_games():
            self.deal(how)
        if not (game := live_games().first()):
            return
        perform(
            how, *(partial(ending, game) for ending in endings), partial(self.take_top_up, game.players.last().user)
        )
        game.refresh_from_db()
        assert game.ended_at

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
        assert sum(player.coins for player in seats) == 0
        assert sum(won) == (0 if game.durak is None else game.stake)
        assert max(won) - min(won) <= (game.durak is not None)
        assert Entry.objects.filter(pot=game.pk, kind="stake").count() == len(seats)

    def teardown(self):
        call_command("flush", "--no-input", inhibit_post_migrate=True)


@pytest.fixture(autouse=True)
def days_pass_when_told(monkeypatch):
    today = timezone.now()
    monkeypatch.setattr(ledger, "timezone", SimpleNamespace(now=lambda: today + timedelta(calendar.days_passed)))


def test_coins_add_up_whatever_happens():
    unshrunk = [Phase.generate]  # a race does not replay
    run_state_machine_as_test(Evening, settings=settings(max_examples=8, stateful_step_count=20, phases=unshrunk))


@pytest.mark.parametrize("how", MANNERS)
def test_an_evening_with_every_kind_of_ending(how):
    evening = Evening()
    for ending in (draw, finish, resign, abandon):
        for step in (
            partial(evening.sit, [0, 1, 2, 3], 25),
            evening.deal,
            partial(evening.end, [ending]),
            partial(evening.top_up, 4, next_day=False),
        ):
            step(how=how)
            evening.everyone_has_what_the_results_say_and_the_audit_is_clean()
    results = [
        (game.closed, sorted(player.coins for player in game.players.all())) for game in Game.objects.order_by("pk")
    ]
    assert results == [("", [0] * 4), ("", [-25, 8, 8, 9]), ("", [-25, 8, 8, 9]), ("abandoned", [0] * 4)]
    assert ledger.balance(evening.people[4]) == 200
