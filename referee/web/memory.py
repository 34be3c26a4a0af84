"""What the console remembers between requests. None of it needs to outlast a restart."""

import threading
from typing import Generic, TypeVar

from cachetools import FIFOCache
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

V = TypeVar("V")


class Recent(Generic[V]):
    """A cache that threads can share. It forgets its oldest entries, so that no visitor can fill the memory."""

    def __init__(self, size: int) -> None:
        self._values: FIFOCache[str, V] = FIFOCache(size)
        self._lock = threading.Lock()

    def put(self, key: str, value: V) -> None:
        with self._lock:
            self._values[key] = value

    def get(self, key: str, *, forget: bool = False) -> V | None:
        with self._lock:
            return self._values.pop(key, None) if forget else self._values.get(key)


class Limit:
    def __init__(self, rate: str) -> None:
        self._rate, self._limiter = parse(rate), MovingWindowRateLimiter(MemoryStorage())

    def is_reached(self, key: str = "") -> bool:
        return not self._limiter.test(self._rate, key)

    def count(self, key: str = "") -> bool:
        """Says whether there was room for one more."""
        return self._limiter.hit(self._rate, key)
