"""Every way that coins move. Each locks its wallets in id order and joins the caller's transaction."""

from collections.abc import Collection, Mapping
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.coins.models import Entry, Pot, Wallet
from accounts.denial import Denied
from accounts.models import User
from accounts.reasons import given_reason

STARTING_COINS = 1000
TOP_UP_TO = 200
LARGEST_CORRECTION = 1_000_000
Kind = Entry.Kind


def balance(user: User | int) -> int:
    """Coins free to stake. A guest has none."""
    return Wallet.objects.filter(user=user).values_list("balance", flat=True).first() or 0


def held(user: User) -> int:
    """Coins staked on games that have not ended."""
    stakes = Entry.objects.filter(wallet__user=user, kind=Kind.STAKE, pot__balance__gt=0)
    return -int(stakes.aggregate(total=Sum("amount", default=0))["total"])


@transaction.atomic
def open_wallet(user: User) -> None:
    """Give a registered player their starting coins, once."""
    if user.is_guest:
        raise Denied(_("Sign up to play for coins."))
    wallet, created = Wallet.objects.get_or_create(user=user)
    if created:
        _entry(wallet, Kind.WELCOME, STARTING_COINS, key="welcome").save()


def hold_stakes(game_id: int, user_ids: Collection[int], stake: int) -> None:
    """Move everyone's stake to the game's pot, or nobody's. Repeating it changes nothing."""
    if not stake:
        return
    with transaction.atomic():
        wallets = _lock(user_id__in=user_ids)
        if Pot.objects.filter(game_id=game_id).exists():
            return
        if set(user_ids) - {wallet.user_id for wallet in wallets if wallet.balance >= stake}:
            raise Denied(_("Not everyone at the table can cover the stake."))
        Pot.objects.create(game_id=game_id)
        Entry.objects.bulk_create(
            _entry(wallet, Kind.STAKE, -stake, key=f"stake:{game_id}", pot_id=game_id) for wallet in wallets
        )


def settle(game_id: int, shares: Mapping[int, int]) -> None:
    """Pay out the whole pot: `shares` is what each user takes from it. Only the first call for a game counts."""
    if not any(shares.values()):
        return
    with transaction.atomic():
        stakes = Entry.objects.filter(pot_id=game_id, kind=Kind.STAKE)
        wallets = _lock(pk__in=stakes.values("wallet_id"))
        pot = Pot.objects.get(game_id=game_id).balance
        if not pot:
            return
        payouts = [(wallet, shares.get(wallet.user_id or 0, 0)) for wallet in wallets]
        if not sum(coins for _wallet, coins in payouts) == sum(shares.values()) == pot or min(shares.values()) < 0:
            raise ValueError(f"The shares of game {game_id} must add up to its pot of {pot}, among those who staked.")
        kind = Kind.REFUND if len({coins for _wallet, coins in payouts}) == 1 else Kind.SHARE
        Entry.objects.bulk_create(
            _entry(wallet, kind, coins, key=f"settle:{game_id}", pot_id=game_id) for wallet, coins in payouts if coins
        )


def shortfall(coins: int) -> int:
    """What a top-up brings to someone who has this many, at tables or not."""
    return max(0, TOP_UP_TO - coins)


def topped_up_today(user: User) -> bool:
    return Entry.objects.filter(wallet__user=user, key=_top_up_key()).exists()


@transaction.atomic
def top_up(user: User) -> Entry:
    wallet = _wallet_of(user)
    key = _top_up_key()
    if wallet.entries.filter(key=key).exists():
        raise Denied(_("You have had today's top-up. The next is available at 00:00 UTC."))
    if not (amount := shortfall(wallet.balance + held(user))):
        raise Denied(
            _("A top-up is for when you have under %(coins)d, counting coins at tables.") % {"coins": TOP_UP_TO}
        )
    entry = _entry(wallet, Kind.TOP_UP, amount, key=key)
    entry.save()
    return entry


@transaction.atomic
def adjust(user: User, amount: int, reason: str, by: User | None, *, key: str = "") -> Entry:
    """A correction. Give a `key` from the form, and sending the form twice corrects once."""
    reason = given_reason(reason)
    if not 0 < abs(amount) <= LARGEST_CORRECTION:
        raise Denied(_("A correction adds or removes from 1 to %(coins)d coins.") % {"coins": LARGEST_CORRECTION})
    wallet = _wallet_of(user)
    key = f"correction:{key or uuid4()}"
    if made := wallet.entries.filter(key=key).first():
        return made
    if wallet.balance + amount < 0:
        raise Denied(_("A balance cannot go below zero."))
    entry = _entry(wallet, Kind.CORRECTION, amount, key=key, reason=reason, by=by)
    entry.save()
    return entry


def _lock(**which: Any) -> list[Wallet]:
    return list(Wallet.objects.select_for_update().filter(**which).order_by("pk"))


def _wallet_of(user: User) -> Wallet:
    open_wallet(user)
    return _lock(user=user)[0]


def _entry(wallet: Wallet, kind: str, amount: int, **details: Any) -> Entry:
    return Entry(wallet=wallet, kind=kind, amount=amount, balance=wallet.balance + amount, **details)


def _top_up_key() -> str:
    return f"top-up:{timezone.now().date()}"
