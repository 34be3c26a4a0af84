"""What the console remembers between requests. None of it needs to outlast a restart."""

import threading
from collections import OrderedDict
from datetime import datetime, timedelta
from typing import Generic, TypeVar

V = TypeVar("V")


class Recent(Generic[V]):
    """A table that forgets its oldest entries, so that no visitor can fill the memory."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[str, V] = OrderedDict()
        self._lock = threading.Lock()

    def put(self, key: str, value: V) -> None:
        with self._lock:
            self._values[key] = value
            self._values.move_to_end(key)
            if len(self._values) > self._size:
                self._values.popitem(last=False)

    def get(self, key: str) -> V | None:
        with self._lock:
            return self._values.get(key)

    def take(self, key: str) -> V | None:
        with self._lock:
            return self._values.pop(key, None)


class Limit:
    """So many times within a period, for each key."""

    def __init__(self, most: int, period: timedelta) -> None:
        self._most = most
        self._period = period
        self._times: Recent[list[datetime]] = Recent(10_000)

    def is_reached(self, key: str, now: datetime) -> bool:
        return len(self._recent(key, now)) >= self._most

    def count(self, key: str, now: datetime) -> None:
        self._times.put(key, [*self._recent(key, now), now])

    def _recent(self, key: str, now: datetime) -> list[datetime]:
        return [at for at in self._times.get(key) or () if at > now - self._period]
