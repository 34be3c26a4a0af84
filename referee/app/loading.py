"""Loads one game from the store, and keeps it in memory from one command to the next."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from referee.app import snapshots
from referee.app.projections import Projections
from referee.app.rulesets import load
from referee.errors import RefereeError
from referee.game.history import NO_GAME
from referee.log.record import DamagedLog

if TYPE_CHECKING:
    from referee.log.store import Store


class GameLoader:
    def __init__(self, store: "Store", name: str) -> None:
        self._store = store
        self._name = name
        self._kept: Projections | None = None
        self._is_fresh = False  # the store need not be asked for news
        self._is_holding = False  # no snapshot is taken for now

    def caught_up(self) -> Projections:
        if self._is_fresh and self._kept:
            return self._kept
        projections = self._kept or snapshots.restored(self._store, self._name) or self.from_start()
        self.forget()
        if not self._took_news(projections):
            projections = self.from_start()
        self.keep(projections)
        return projections

    def _took_news(self, projections: Projections) -> bool:
        """Not if the store no longer has their last record, as when a backup has been restored meanwhile."""
        history = projections.history
        with self._naming_damage():
            entries = self._store.read(self._name, len(history.records) - 1)
            last = next(entries, None)
            if last is None or last.hash != history.head:
                return False
            history.take(entries)
            _ = history.state
        return True

    def from_start(self) -> Projections:
        with self._naming_damage():
            history = load(self._store.read(self._name))
            _ = history.state
        return Projections(history)

    def forget(self) -> None:
        """Before the projections are changed. They are kept again only once all that they hold has been stored."""
        self._kept = None

    def keep(self, projections: Projections) -> None:
        if not self._is_holding:
            snapshots.keep_current(self._store, self._name, projections)
        self._kept = projections

    @contextmanager
    def holding_records(self) -> Iterator[None]:
        was_holding, self._is_holding = self._is_holding, True
        try:
            yield
        finally:
            self._is_holding = was_holding
        if self._kept:
            self.keep(self._kept)

    @contextmanager
    def looking_once(self) -> Iterator[None]:
        was_fresh, self._is_fresh = self._is_fresh, False
        try:
            self.caught_up()
            self._is_fresh = True
            yield
        finally:
            self._is_fresh = was_fresh

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except DamagedLog as damage:
            raise DamagedLog(damage.position, damage.fault, self._name) from damage
        except NO_GAME as error:
            raise RefereeError(f'The log of "{self._name}" is damaged: its events do not add up to a game.') from error
