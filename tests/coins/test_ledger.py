from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from accounts.coins import books, ledger
from accounts.coins.models import Entry, Pot, Wallet
from accounts.denial import Denied
from accounts.guests import create_guest
from tests.rig.racing import race
from tests.rig.tables import person

pytestmark = pytest.mark.django_db
GAME = 7


@pytest.fixture
def pair():
    return [person().pk, person().pk]


def balances(user_ids):
    return [ledger.balance(user_id) for user_id in user_ids]


def with_coins(coins):
    user = person()
    ledger.adjust(user, coins - 1000, "Setting up", None)
    return user


def test_stakes_are_held_and_settled_once_however_often_asked(pair):
    for _ in range(2):
        ledger.hold_stakes(GAME, pair, 100)
    assert balances(pair) == [900, 900]
    ledger.settle(GAME, {pair[0]: 200, pair[1]: 0})
    ledger.settle(GAME, dict.fromkeys(pair, 100))
    ledger.hold_stakes(GAME, pair, 100)
    assert (balances(pair), Pot.objects.get().balance, list(books.faults())) == ([1100, 900], 0, [])


def test_every_stake_back_is_a_refund(pair):
    ledger.hold_stakes(GAME, pair, 100)
    ledger.settle(GAME, dict.fromkeys(pair, 100))
    assert (balances(pair), Entry.objects.last().kind) == ([1000, 1000], "refund")


@pytest.mark.parametrize("make_short", [lambda: with_coins(99), create_guest], ids=["poor", "guest"])
def test_nobody_pays_unless_everybody_can(make_short):
    rich, short = person(), make_short()
    with pytest.raises(Denied, match="cover the stake"):
        ledger.hold_stakes(GAME, [rich.pk, short.pk], 100)
    assert (ledger.balance(rich), Pot.objects.count()) == (1000, 0)


@pytest.mark.parametrize("shares", [(199, 0, 0), (201, 0, 0), (300, -100, 0), (100, 0, 100)])
def test_shares_must_be_the_whole_pot_and_go_to_those_who_staked(pair, shares):
    ledger.hold_stakes(GAME, pair, 100)
    with pytest.raises(ValueError, match="must add up"):
        ledger.settle(GAME, dict(zip([*pair, person().pk], shares, strict=True)))


def test_a_deal_and_an_ending_cost_the_same_few_queries_for_six(django_assert_num_queries):
    six = [person().pk for _ in range(6)]
    with django_assert_num_queries(4 + 2):  # and a savepoint's two
        ledger.hold_stakes(GAME, six, 10)
    with django_assert_num_queries(3 + 2):
        ledger.settle(GAME, dict.fromkeys(six[1:], 12))


def test_a_top_up_reaches_two_hundred_once_a_day(monkeypatch):
    anna = with_coins(30)
    assert ledger.top_up(anna).amount == 170
    ledger.adjust(anna, -200, "Lost it all", None)
    with pytest.raises(Denied, match="today"):
        ledger.top_up(anna)
    monkeypatch.setattr(ledger, "timezone", SimpleNamespace(now=lambda: timezone.now() + timedelta(days=1)))
    assert ledger.top_up(anna).balance == 200


def test_a_top_up_counts_coins_held_at_tables():
    anna, boris = with_coins(150), with_coins(250)
    ledger.hold_stakes(GAME, [anna.pk, boris.pk], 100)
    assert ledger.top_up(anna).amount == 50
    with pytest.raises(Denied, match="counting coins at tables"):
        ledger.top_up(boris)


def test_a_guest_gets_no_coins_by_any_route():
    guest = create_guest()
    for route in (ledger.open_wallet, ledger.top_up, lambda user: ledger.adjust(user, 5, "A gift", None)):
        with pytest.raises(Denied, match="Sign up"):
            route(guest)


def test_a_correction_is_a_new_entry_made_once_for_its_key():
    anna, moderator = person(), person()
    for _ in range(2):
        entry = ledger.adjust(anna, -300, " Passed\r\ncoins ", moderator, key="form-1")
    assert (entry.reason, entry.by, ledger.balance(anna)) == ("Passed coins", moderator, 700)


@pytest.mark.parametrize(("amount", "reason"), [(5, " "), (0, "Nothing"), (-1001, "Too much"), (10**30, "Huge")])
def test_a_bad_correction_is_refused(amount, reason):
    anna = person()
    with pytest.raises(Denied):
        ledger.adjust(anna, amount, reason, None)
    assert ledger.balance(anna) == 1000


def forged(**fields):
    fields = {"key": "forged", "kind": "correction", "reason": "Forged"} | fields
    return lambda: Entry.objects.create(wallet=Wallet.objects.first(), **fields)


TAMPERING = {
    "editing an entry": lambda: Entry.objects.update(reason="Edited"),
    "deleting an entry": lambda: Entry.objects.last().delete(),
    "deleting all entries in SQL": lambda: connection.cursor().execute("DELETE FROM coins_entry"),
    "deleting a wallet": lambda: Wallet.objects.first().delete(),
    "setting a balance": lambda: Wallet.objects.update(balance=5000),
    "emptying a pot": lambda: Pot.objects.update(balance=0),
    "going below zero": forged(amount=-901, balance=-1),
    "a false running balance": forged(amount=1, balance=5000),
    "a correction with no reason": forged(amount=1, balance=901, reason=""),
    "a second welcome": forged(kind="welcome", key="welcome", amount=1000, balance=1900),
    "taking more than the pot": forged(kind="share", pot_id=GAME, amount=201, balance=1101),
    "a share of no pot": forged(kind="share", amount=1, balance=901),
}


@pytest.mark.parametrize("tampering", TAMPERING)
def test_the_database_itself_refuses(pair, tampering):
    ledger.hold_stakes(GAME, pair, 100)
    with pytest.raises(IntegrityError), transaction.atomic():
        TAMPERING[tampering]()


@pytest.mark.django_db(transaction=True)
def test_the_same_coins_cannot_be_staked_at_two_tables_at_once(pair):
    results = race(lambda: ledger.hold_stakes(1, pair, 600), lambda: ledger.hold_stakes(2, pair[::-1], 600))
    assert {type(result) for result in results} == {type(None), Denied}
    assert balances(pair) == [400, 400]


@pytest.mark.django_db(transaction=True)
def test_of_a_win_and_a_refund_at_once_only_one_is_paid(pair):
    race(*[lambda: ledger.hold_stakes(GAME, pair, 100)] * 2)
    race(lambda: ledger.settle(GAME, {pair[0]: 200}), lambda: ledger.settle(GAME, dict.fromkeys(pair, 100)))
    assert balances(pair) in ([1100, 900], [1000, 1000])


@pytest.mark.django_db(transaction=True)
def test_a_flush_empties_the_books_and_leaves_them_guarded():
    person()
    call_command("flush", "--no-input")
    assert not Entry.objects.exists()
    person()
    with pytest.raises(IntegrityError):
        Entry.objects.all().delete()
