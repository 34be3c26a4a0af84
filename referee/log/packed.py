"""A list and a dict whose items stay packed, a page at a time, until they are needed.

So a long game's indexes cost next to nothing to load, and to store them again packs only the pages that were opened.
"""

import zlib
from bisect import bisect_right
from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from typing import Any, Generic, TypeVar, overload

from referee.log.packing import Packable, pack, unpack

PAGE = 256

T = TypeVar("T")
K = TypeVar("K")


class _Pages(Packable, Generic[T]):
    _pages: list[T | bytes]

    def compact(self) -> None:
        self._pages = [page if isinstance(page, bytes) else zlib.compress(pack(page), 1) for page in self._pages]

    def _opened(self, number: int) -> T:
        page = self._pages[number]
        opened: T = unpack(zlib.decompress(page)) if isinstance(page, bytes) else page
        self._pages[number] = opened
        return opened


class PackedList(_Pages[list[T]], Sequence[T]):
    """It changes only at its end, as a log does."""

    def __init__(self, items: Sequence[T]) -> None:
        self._pages = [list(items[start : start + PAGE]) for start in range(0, len(items), PAGE)]
        self._length = len(items)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self[each] for each in range(self._length)[index]]
        page, place = divmod(range(self._length)[index], PAGE)
        return self._opened(page)[place]

    def append(self, item: T) -> None:
        if self._length % PAGE == 0:
            self._pages.append([])
        self._opened(-1).append(item)
        self._length += 1

    def pop(self) -> T:
        item = self._opened(-1).pop()
        self._length -= 1
        if self._length % PAGE == 0:
            self._pages.pop()
        return item

    def insert(self, index: int, item: T) -> None:
        later = [self.pop() for _ in range(index, self._length)]
        for each in (item, *reversed(later)):
            self.append(each)


class PackedDict(_Pages[dict[K, T]], MutableMapping[K, T]):
    """Its keys must be sortable, since each page has one range of them. It keeps no order of insertion."""

    def __init__(self, items: Mapping[K, T]) -> None:
        self._pages = [dict(items)]
        self._starts: list[Any] = []  # the least key that belongs in each page after the first
        self._length = len(items)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[K]:
        return (key for number in range(len(self._pages)) for key in self._opened(number))

    def __getitem__(self, key: K) -> T:
        return self._page_for(key)[key]

    def __setitem__(self, key: K, value: T) -> None:
        page = self._page_for(key)
        self._length += key not in page
        page[key] = value

    def __delitem__(self, key: K) -> None:
        del self._page_for(key)[key]
        self._length -= 1

    def compact(self) -> None:
        for number, page in reversed(list(enumerate(self._pages))):
            if isinstance(page, dict) and len(page) > 2 * PAGE:
                keys: list[Any] = sorted(page)
                runs = [keys[start : start + PAGE] for start in range(0, len(keys), PAGE)]
                self._pages[number : number + 1] = [{key: page[key] for key in run} for run in runs]
                self._starts[number:number] = [run[0] for run in runs[1:]]
        super().compact()

    def _page_for(self, key: Any) -> dict[K, T]:
        return self._opened(bisect_right(self._starts, key))


GrowingList = list[T] | PackedList[T]


def packed_list(items: GrowingList[T]) -> PackedList[T]:
    packed = items if isinstance(items, PackedList) else PackedList(items)
    packed.compact()
    return packed


def packed_lists(lists: Mapping[K, GrowingList[T]]) -> dict[K, GrowingList[T]]:
    return {key: packed_list(each) for key, each in lists.items()}


def packed_dict(items: Mapping[K, T]) -> PackedDict[K, T]:
    packed = items if isinstance(items, PackedDict) else PackedDict(items)
    packed.compact()
    return packed
