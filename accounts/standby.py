"""While Redis is away, each process counts and caches in its own memory, so that pages and logins go on."""

import logging
import time
from collections.abc import Callable
from functools import partialmethod
from typing import Any, TypeVar

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)
T = TypeVar("T")

RETRY_SECONDS = 3
TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 0.5, "socket_timeout": 0.5}
_retry_at: dict[str, float] = {}


def redis_or_memory(url: str, in_redis: Callable[[], T], in_memory: Callable[[], T]) -> T:
    if time.monotonic() >= _retry_at.get(url, 0):
        try:
            return in_redis()
        except RedisError as error:
            logger.warning("Redis is away, so limits are counted in this process: %s", error)
            _retry_at[url] = time.monotonic() + RETRY_SECONDS
    return in_memory()


class StandbyCache(RedisCache):
    """The cache in which allauth keeps its limits."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, {**params, "OPTIONS": TIMEOUTS})
        self.url = server
        self.memory = LocMemCache("standby", {"OPTIONS": {"MAX_ENTRIES": 20_000}})

    def _either(self, method: str, *args: Any, **kwargs: Any) -> Any:
        return redis_or_memory(
            self.url,
            lambda: getattr(RedisCache, method)(self, *args, **kwargs),
            lambda: getattr(self.memory, method)(*args, **kwargs),
        )

    add = partialmethod(_either, "add")
    get = partialmethod(_either, "get")
    set = partialmethod(_either, "set")
    delete = partialmethod(_either, "delete")
