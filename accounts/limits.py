"""Counting what people do against the table in rates.py."""

import math
import time
from collections.abc import Hashable
from functools import cache, partial
from ipaddress import IPv6Address, IPv6Network, ip_address

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import ngettext
from limits import RateLimitItem, RateLimitItemPerSecond
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter

from accounts import standby
from accounts.denial import TooOften
from accounts.models import User
from accounts.rates import MINUTE, RATES

_in_memory = MovingWindowRateLimiter(MemoryStorage())


@cache
def _in_redis(url: str) -> MovingWindowRateLimiter:
    return MovingWindowRateLimiter(RedisStorage(url, **standby.TIMEOUTS))


def spend(action: str, who: HttpRequest | User) -> None:
    """Count one action, or refuse it. Limits by address apply only when given the request."""
    spenders = _spenders(who)
    for rate in RATES[action]:
        if rate.per in spenders:
            limit = RateLimitItemPerSecond(rate.times(settings.RATE_LIMIT_FACTOR), rate.seconds)
            if seconds := _count(limit, f"{action}/{rate.per}/{spenders[rate.per]}"):
                raise TooOften(_try_again_in(seconds))


def forget_all() -> None:
    _in_memory.storage.reset()
    if settings.REDIS_URL:
        _in_redis(settings.REDIS_URL).storage.reset()


def _spenders(who: HttpRequest | User) -> dict[str, object]:
    if not isinstance(who, HttpRequest):
        return {"user": who.pk}
    address = address_of(who)
    return {"ip": address, "user": who.user.pk or address}


def address_of(request: HttpRequest) -> Hashable:
    """On IPv6 one household has a whole network, which counts as one address."""
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        return address.ipv4_mapped or IPv6Network((address, 64), strict=False)
    return address


def _count(limit: RateLimitItem, key: str) -> int:
    """Seconds to wait, or 0 if there was room."""

    def count_in(limiter: MovingWindowRateLimiter) -> int:
        if limiter.hit(limit, key):
            return 0
        return max(1, math.ceil(limiter.get_window_stats(limit, key).reset_time - time.time()))

    if not (url := settings.REDIS_URL):
        return count_in(_in_memory)
    return standby.redis_or_memory(url, lambda: count_in(_in_redis(url)), partial(count_in, _in_memory))


def _try_again_in(seconds: int) -> str:
    if seconds <= MINUTE:
        return ngettext(
            "Not so fast. Try again in %(count)d second.", "Not so fast. Try again in %(count)d seconds.", seconds
        ) % {"count": seconds}
    minutes = math.ceil(seconds / MINUTE)
    return ngettext(
        "Not so fast. Try again in %(count)d minute.", "Not so fast. Try again in %(count)d minutes.", minutes
    ) % {"count": minutes}
