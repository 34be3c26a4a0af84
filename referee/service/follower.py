"""Follows a game's threads with no account. Orders come through the players' pages, and the GM pastes the reports."""

import time

from referee.app import Game, Message
from referee.app.connecting.forum_list import ForumConfig
from referee.app.outbox import letters
from referee.app.unattended import accounts, alerts, operations
from referee.forums import Cursor, Post, ThreadId
from referee.game.outbox import OPENING, Address
from referee.game.service import Service
from referee.reading.message import INBOX, THREAD
from referee.service.forum_account import REREAD

_TO_PASTE = "to-paste/"


class FollowedForum:
    """One forum that is read as a visitor. Its games share a connection, so that their requests are paced together."""

    def __init__(self, config: ForumConfig) -> None:
        self.config = config
        self.forum = config.visit()


class Follower:
    def __init__(self, game: Game, site: FollowedForum, service: Service) -> None:
        self.site = site
        self.place = service.forum, service.all_threads
        self._game = game
        self._cursors: dict[str, Cursor | None] = dict.fromkeys(service.all_threads)
        self._reread_at = time.monotonic()

    def read(self) -> None:
        everything = time.monotonic() - self._reread_at > REREAD.total_seconds()
        readings = {
            thread: self.site.forum.read_thread(ThreadId(thread), cursor, everything=everything)
            for thread, cursor in self._cursors.items()
        }
        found = [(post, thread) for thread, reading in readings.items() for post in reading.posts]
        found.sort(key=lambda each: (each[0].time, each[0].serial))
        operations.note_accounts(self._game, [post.author for post, _ in found if not post.deleted])
        # The opening post is edited often, and that needs no alert.
        posts = (self._message(*each) for each in found)
        messages = [post for post in posts if OPENING not in self._note_letters_in(post)]
        # No inbox is read, so there is none to wait for.
        before = min(reading.before for reading in readings.values())
        self._game.feed(messages, polled={THREAD: before, INBOX: before})
        accounts.rename_seats(self._game, {post.author.id for post, _ in found})
        self._cursors = {thread: reading.cursor for thread, reading in readings.items()}
        self._reread_at = time.monotonic() if everything else self._reread_at

    def ask_for_pastes(self) -> None:
        waiting = {f"{_TO_PASTE}{each.number}": str(each.number) for each in letters.awaited(self._game.read())}
        alerts.settle_all(self._game, _TO_PASTE, but=waiting)
        for key, number in waiting.items():
            alerts.report(self._game, key, "to-paste", number)

    def _message(self, post: Post, thread: str) -> Message:
        author = accounts.known_as(self._game.read(), post.author)
        return Message(THREAD, author, post.text, post.markup, post.id, post.time, post.url, post.deleted, thread)

    def _note_letters_in(self, post: Message) -> list[Address]:
        """Marks those that the GM has pasted there as sent, and says whom they were to."""
        carried = letters.carried_by(self._game.read(), post)
        for letter in (each for each in carried if not (each.sent or each.withdrawn)):
            # A post that was edited to carry the letter bears an earlier time than the letter does.
            is_new = post.time is not None and post.time >= letter.written.replace(second=0)
            self._game.at(post.time if is_new else None).mark_sent(letter.reference)
        return [letter.to for letter in carried]
