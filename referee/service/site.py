"""One forum account, shared by its games: its private messages are read once, and each goes to one game."""

import threading
import time
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from referee.app.desk import Desk
from referee.forums import Cursor, Forum, Post
from referee.reading.names import account

REREAD = timedelta(hours=1)  # how often everything is read again, to notice old edits


class Stake(NamedTuple):
    """What marks a private message as one game's."""

    title: str
    since: datetime
    until: datetime | None
    names: frozenset[str]  # of all who have held a seat, so that an old message still goes where it went
    ids: frozenset[str]
    conversations: frozenset[str]

    @classmethod
    def of(cls, desk: Desk) -> "Stake":
        state, dealings = desk.state, desk.dealings
        holders = [name for seat in state.seats for name in (seat.name, *seat.old_names, *seat.replaced)]
        names = frozenset(account(name) for name in (*holders, *(signup.name for signup in state.signups)))
        return cls(
            title=account(state.settings.title),
            since=desk.history[1].at.replace(second=0),
            until=state.phase.opened if state.ending else None,
            names=names,
            ids=frozenset(dealings.ids[name] for name in names if name in dealings.ids),
            conversations=frozenset(dealings.opened),
        )


class Mail(NamedTuple):
    posts: list[Post]
    upto: int  # where to go on from
    before: datetime


class Site:
    def __init__(self, forum: Forum, poll: timedelta) -> None:
        self.forum = forum
        self.poll = poll
        self.stakes: dict[str, Stake] = {}
        self._reading = threading.Lock()
        self._posts: list[Post] = []  # kept, so that a game that fails to record one can ask for it again
        self._cursor: Cursor | None = None
        self._before = datetime.min.replace(tzinfo=UTC)
        self._read_at = self._reread_at = time.monotonic()

    def mail(self, start: int, needed: datetime) -> Mail:
        """Private messages from `start` on. One reading serves every game that it reaches far enough for."""
        asked = time.monotonic()
        with self._reading:
            stale = asked - self._read_at >= self.poll.total_seconds() / 2
            if self._cursor is None or stale or (self._before <= needed and self._read_at < asked):
                self._read()
            return Mail(self._posts[start:], len(self._posts), self._before)

    def games_for(self, post: Post) -> list[str]:
        """The games that a message may be for. It is recorded only if there is just one: GMs play in others' games."""
        assert post.conversation
        stakes = {name: stake for name, stake in dict(self.stakes).items() if stake.since <= post.time}
        running = [name for name, stake in stakes.items() if stake.until is None or post.time <= stake.until]
        owners = [name for name, stake in stakes.items() if post.conversation.id in stake.conversations]
        playing = [
            n for n in running if account(post.author.name) in stakes[n].names or post.author.id in stakes[n].ids
        ]
        subject = account(post.conversation.subject)
        named = [name for name, stake in stakes.items() if stake.title in subject]
        games = owners or playing or _within(running, named) or (running if len(running) == 1 else [])
        # Where a forum has no conversations, one id serves every game that a player has been in.
        return _within(games, named) or _within(games, running) or games

    def _read(self) -> None:
        began = time.monotonic()
        everything = began - self._reread_at > REREAD.total_seconds()
        reading = self.forum.read_conversations(self._cursor, everything=everything)
        self._posts += [post for post in reading.posts if not post.own]
        self._cursor, self._before, self._read_at = reading.cursor, reading.before, began
        self._reread_at = began if everything else self._reread_at


def _within(games: Collection[str], others: Collection[str]) -> list[str]:
    return [name for name in games if name in others]
