"""A game's records, of which those that a snapshot covers are read from the store only when they are needed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, overload

from referee.log.record import DamagedLog, Record, StoredRecord

PAGE = 64

Read = Callable[[int, int], Iterable[StoredRecord]]
"""The entries after a position, up to so many of them."""


class StoredRecords(Sequence[Record[Any]]):
    def __init__(self, game: str, read: Read, stored: int, head: str) -> None:
        """`head` is the hash of the last of the `stored` records."""
        self._game = game
        self._read = read
        self._stored = stored
        self._head = head
        self._pages: dict[int, list[Record[Any]]] = {}
        self._later: list[Record[Any]] = []

    def __len__(self) -> int:
        return self._stored + len(self._later)

    def __iter__(self) -> Iterator[Record[Any]]:
        for start in range(0, self._stored, PAGE):
            yield from self._page(start)
        yield from self._later

    @overload
    def __getitem__(self, index: int) -> Record[Any]: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record[Any]]: ...
    def __getitem__(self, index: int | slice) -> Record[Any] | list[Record[Any]]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        if index >= self._stored:
            return self._later[index - self._stored]
        return self._page(index - index % PAGE)[index % PAGE]

    def append(self, record: Record[Any]) -> None:
        self._later.append(record)

    def _page(self, start: int) -> list[Record[Any]]:
        if start not in self._pages:
            try:
                self._pages[start] = self._checked(start)
            except DamagedLog as damage:
                raise DamagedLog(damage.position, damage.fault, self._game) from damage
        return self._pages[start]

    def _checked(self, start: int) -> list[Record[Any]]:
        """Each record is vouched for by the next, so one more is read than is kept."""
        positions = range(start + 1, min(start + PAGE + 1, self._stored) + 1)
        found = {entry.record.position: entry for entry in self._read(start, len(positions))}
        if missing := [position for position in positions if position not in found]:
            raise DamagedLog(missing[0], "it is missing")
        for position in positions[:PAGE]:
            vouched = self._head if position == self._stored else found[position + 1].record.previous
            if found[position].hash != vouched:
                raise DamagedLog(position, "it is not what the next event was written after")
        return [found[position].record for position in positions[:PAGE]]
