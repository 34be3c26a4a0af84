"""Cuts a long list into numbered pages."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import request


class Paged(NamedTuple):
    items: list[Any]
    number: int
    pages: int
    total: int
    argument: str  # of the address, so that two lists on one page can be turned apart

    def link(self, number: int, **pinned: object) -> str:
        """To another page of the same list, with the same filters. `pinned` are any whose default may change."""
        return f"?{urlencode({**request.args.to_dict(), **pinned, self.argument: number})}"


def paged(items: Sequence[Any], size: int, argument: str = "page") -> Paged:
    """The page that the address asks for, or the nearest that there is."""
    pages = max(ceil(len(items) / size), 1)
    number = min(max(request.args.get(argument, 1, type=int), 1), pages)
    return Paged(list(items[(number - 1) * size : number * size]), number, pages, len(items), argument)
