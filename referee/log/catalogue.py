"""Every game in a database, and how far its log has got, found by following the library's notification log."""

import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager

from eventsourcing.application import Application
from eventsourcing.persistence import Notification

from referee.log.catalogue_table import CatalogueTable, Entry, hash_of

_PAGE = 2_000


class Catalogue:
    """It also keeps a summary of each game for `app`, as a text that means nothing here.

    `closing_topics` are those without which a game is never over.
    """

    def __init__(
        self,
        logs: Application[str],
        closing_topics: Collection[str],
        explained: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self._recorder = logs.recorder
        self._closing_topics = closing_topics
        self._explained = explained
        self._table = CatalogueTable(logs) if hasattr(logs.recorder, "datastore") else None  # memory has no tables
        self._lock = threading.Lock()
        entries, self._summaries = self._table.read() if self._table else ([], {})
        self._entries = {entry.game: entry for entry in entries}
        self._latest = max(entries, key=lambda entry: entry.last_id, default=None)
        self._unsaved: dict[str, str] = {}

    def entries(self) -> list[Entry]:
        """Oldest first, and up to date with whatever any process has written."""
        with self._lock, self._explained():
            if self._latest and not self._is_in_the_log(self._latest):
                self._entries, self._latest = {}, None
            before = self._latest
            while page := self._recorder.select_notifications(self._latest.last_id + 1 if self._latest else 1, _PAGE):
                self._take(page)
            if self._table and self._latest != before:
                self._table.write(self._entries.values(), self._summaries, afresh=before is None)
            return list(self._entries.values())

    def summary(self, game: str) -> str:
        return self._summaries.get(game, "")

    def keep(self, game: str, summary: str) -> None:
        """Other processes get it after the next `save`."""
        with self._lock:
            self._summaries[game] = self._unsaved[game] = summary

    def save(self) -> None:
        with self._lock:
            if self._table and self._unsaved:
                self._table.write_summaries(self._unsaved)
            self._unsaved = {}

    def _is_in_the_log(self, entry: Entry) -> bool:
        """Not if the logs have been restored from a backup, or their notifications numbered anew."""
        found = self._recorder.select_notifications(entry.last_id, 1)
        return [(each.id, hash_of(each.state)) for each in found] == [(entry.last_id, entry.head)]

    def _take(self, page: Sequence[Notification]) -> None:
        first = {each.originator_id: each.id for each in reversed(page)}
        closed = {each.originator_id for each in page if each.topic in self._closing_topics}
        last = {each.originator_id: each for each in page}
        for game, each in last.items():
            known = self._entries.get(str(game))
            first_id, was_over = (known.first_id, known.may_be_over) if known else (first[game], False)
            self._entries[str(game)] = Entry(
                str(game), first_id, each.id, each.originator_version, was_over or game in closed, hash_of(each.state)
            )
        self._latest = self._entries[str(page[-1].originator_id)]
