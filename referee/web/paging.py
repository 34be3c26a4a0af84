"""Cuts a long list into numbered pages."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from flask import request


class Paged(NamedTuple):
    items: list[Any]
    number: int
    pages: int
    total: int


def paged(items: Sequence[Any], size: int) -> Paged:
    """The page that the address asks for, or the nearest that there is."""
    pages = max(ceil(len(items) / size), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), pages)
    return Paged(list(items[(number - 1) * size : number * size]), number, pages, len(items))
