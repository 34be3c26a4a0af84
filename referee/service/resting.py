"""The games that the service has done with. It loads none of them, until one is written to."""

import threading
from collections.abc import Callable, Collection, Mapping

import msgspec

from referee.app import Referee
from referee.app.summary import Summary
from referee.app.unattended.routing_keys import RoutingKeys


class RestingGames:
    """`has_webhook` says whether the games of a forum have one to call."""

    def __init__(self, referee: Referee, has_webhook: Callable[[str], bool]) -> None:
        self._referee = referee
        self._has_webhook = has_webhook
        self._lock = threading.Lock()
        self._summaries: dict[str, Summary] = {}
        self._routing: dict[str, dict[str, RoutingKeys]] = {}  # for each forum whose inbox has been read
        self.names: frozenset[str] = frozenset()

    def to_run(self, running: Collection[str]) -> list[str]:
        """Those of the other games that are new, have come back to life, or are still owed something."""
        listed = self._referee.summaries.listed(but=running)
        resting = {name: summary for name, summary in listed if summary and self._may_rest(summary)}
        for name, summary in resting.items():
            if self._summaries.get(name) is not summary:
                self._note(name, summary)
        self.names = frozenset(resting)
        return [name for name, _ in listed if name not in resting]

    def routing(self, forum: str) -> Mapping[str, RoutingKeys]:
        """An old game's private messages are still in the inbox, and no other game must take them."""
        with self._lock:
            if forum not in self._routing:
                theirs = {name: summary for name, summary in self._summaries.items() if summary.forum == forum}
                self._routing[forum] = {name: _keys(summary) for name, summary in theirs.items()}
            return dict(self._routing[forum])

    def _may_rest(self, summary: Summary) -> bool:
        return summary.is_done and not (summary.has_webhook_news and self._has_webhook(summary.forum))

    def _note(self, name: str, summary: Summary) -> None:
        """A game that comes back to life keeps its keys here, so that it has some until its runner gives others."""
        with self._lock:
            self._summaries[name] = summary
            for forum, keys in self._routing.items():
                if forum == summary.forum:
                    keys[name] = _keys(summary)
                else:
                    keys.pop(name, None)


def _keys(summary: Summary) -> RoutingKeys:
    return msgspec.json.decode(summary.routing, type=RoutingKeys)
