"""One forum account, shared by its games: its private messages are read once."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from itertools import cycle
from typing import NamedTuple

from referee.app.connecting.forum_list import ForumConfig
from referee.app.unattended.routing_keys import RoutingKeys
from referee.forums import Cursor, Forum, Post
from referee.service.routing import Route, Router

REREAD = timedelta(hours=1)  # how often everything is read again, to notice old edits


class Mail(NamedTuple):
    posts: list[Post]
    upto: int  # where to go on from
    before: datetime


class ForumAccount:
    def __init__(
        self, forum: Forum, poll: timedelta, spare: Sequence[Forum] = (), config: ForumConfig | None = None
    ) -> None:
        """A connection makes one write at a time. With `spare` ones, several games can write at once."""
        self.forum = forum
        self.connections = (forum, *spare)
        self._turns = cycle(self.connections)
        self.poll = poll
        self.config = config
        self.routing: dict[str, RoutingKeys] = {}
        self._ever_in: dict[str, set[str]] = {}  # the games, by thread, so that no round goes through every game
        self.resting: Callable[[], Mapping[str, RoutingKeys]] = dict  # the same, of games that have no runner
        self.unloadable: set[str] = set()  # games that may or may not be on this forum
        self._started: dict[str, bool] = {}  # for each conversation, whether the referee wrote its first message
        self._surely_for: dict[str, list[str]] = {}  # the games, by message
        self._reading = threading.Lock()
        self._posts: list[Post] = []  # kept, so that a game that fails to record one can ask for it again
        self._cursor: Cursor | None = None
        self._before = datetime.min.replace(tzinfo=UTC)
        self._read_at = self._reread_at = time.monotonic()

    def mail(self, start: int, needed: datetime, *, hurried: bool = False) -> Mail:
        """Private messages from `start` on. One reading serves every game that it reaches far enough for.

        A game that is `hurried` by its deadline reads only if it must, since a reading can take long.
        """
        asked = time.monotonic()
        # A game that has all it needs does not wait for another's reading.
        if self._reading.acquire(blocking=self._before <= needed):
            try:
                stale = not hurried and asked - self._read_at >= self.poll.total_seconds() / 2
                if self._cursor is None or stale or (self._before <= needed and self._read_at < asked):
                    self._read()
            finally:
                self._reading.release()
        before = self._before  # first, since a reading adds its posts before it moves this on
        posts = self._posts[start:]
        return Mail(posts, start + len(posts), before)

    def delete(self, posts: Sequence[Post]) -> None:
        with self._reading:  # a deletion in the middle of a reading would slide messages onto pages already read
            self.forum.delete_private(posts)

    def connection(self) -> Forum:
        """For one game to write through."""
        return next(self._turns)

    def note_routing(self, game: str, keys: RoutingKeys) -> None:
        self.routing[game] = keys
        for thread in keys.threads:
            self._ever_in.setdefault(thread, set()).add(game)

    def owner_of(self, thread: str) -> str | None:
        """Of the running games that name the thread, the one that has had it longest."""
        found = {game: self.routing.get(game) for game in set(self._ever_in.get(thread, ()))}
        running = {game: keys.threads for game, keys in found.items() if keys and not keys.until}
        claims = [(threads[thread], game) for game, threads in running.items() if thread in threads]
        return min(claims)[1] if claims else None

    def routes(self, game: str, posts: Iterable[Post]) -> Iterator[tuple[Post, Route | None]]:
        """Those that may be this game's. Finding a route goes through every game, so a sure one spares the others."""
        router = None
        for post in posts:
            if game in self._surely_for.get(post.id, (game,)):
                router = router or self._router()
                if (route := router.route(post)) and route.sure:
                    self._surely_for[post.id] = route.games
                yield post, route

    def _router(self) -> Router:
        started = {each for each, ours in dict(self._started).items() if ours}
        running = dict(self.routing)  # first, since a game is among the resting before it leaves these
        return Router(
            {**self.resting(), **running}, started, self.forum.limits.has_conversations, bool(self.unloadable)
        )

    def _read(self) -> None:
        began = time.monotonic()
        everything = began - self._reread_at > REREAD.total_seconds()
        reading = self.forum.read_conversations(self._cursor, everything=everything, unanswered=False)
        for post in reading.posts:
            self._started.setdefault(post.conversation.id if post.conversation else "", post.own)
        self._posts += [post for post in reading.posts if not post.own]
        self._cursor, self._before, self._read_at = reading.cursor, reading.before, began
        self._reread_at = began if everything else self._reread_at
