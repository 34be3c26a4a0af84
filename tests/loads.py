"""Tells which games' logs are read."""

from contextlib import contextmanager
from unittest.mock import patch

from referee.log.store import Store


@contextmanager
def loads():
    names, read = set(), Store.read

    def noted(store, game, *more, **named):
        names.add(game)
        return read(store, game, *more, **named)

    with patch.object(Store, "read", noted):
        yield names
