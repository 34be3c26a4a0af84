"""Brings what players wrote on the forum into one game."""

import time
from datetime import UTC, datetime

from referee.app import Game, Message
from referee.app.read_model import ReadModel
from referee.app.unattended import accounts, alerts, operations
from referee.forums import Cursor, Post, ThreadId
from referee.game.outbox import is_chat
from referee.game.service import Service
from referee.reading.message import CHAT, INBOX, THREAD, Channel
from referee.reading.names import account
from referee.service.forum_account import REREAD, ForumAccount
from referee.service.routing import Route

_NEVER = datetime.min.replace(tzinfo=UTC)


class Reader:
    """Its places are kept in memory only. After a restart it reads everything, and the log knows what it has seen."""

    def __init__(self, game: Game, site: ForumAccount, service: Service) -> None:
        self._game = game
        self._site = site
        self._cursors: dict[str, Cursor | None] = dict.fromkeys(service.all_threads)
        self._mail = 0
        self._unrouted: list[Post] = []
        self._recorded: list[Post] = []  # PMs that are in the log, and may still be taking up room in the inbox
        self._reread_at = time.monotonic()

    def read(self) -> None:
        """All are read before any is fed, so that posts and PMs are decided in one order."""
        everything = time.monotonic() - self._reread_at > REREAD.total_seconds()
        threads = {
            thread: self._site.forum.read_thread(ThreadId(thread), cursor, everything=everything)
            for thread, cursor in self._cursors.items()
        }
        public = [(post, thread) for thread, reading in threads.items() for post in reading.posts if not post.own]
        public.sort(key=lambda found: (found[0].time, found[0].serial))
        posts, before = [post for post, _ in public], min(reading.before for reading in threads.values())
        passed = self._deadline_before(before)
        # The inbox must be read far enough for the new posts, and for that deadline, to be decided.
        needed = max([*(post.time for post in posts), passed or _NEVER])
        mail = self._site.mail(self._mail, needed, hurried=passed is not None)
        routes = list(self._site.routes(self._game.name, (*self._unrouted, *mail.posts)))
        mine = [post for post, route in routes if route and self._takes(post, route)]
        authors = [post.author for post in (*posts, *mine) if not post.deleted]
        operations.note_accounts(self._game, authors)
        model = self._game.read()
        messages = [*(self._message(model, *each) for each in public), *(self._message(model, post) for post in mine)]
        self._game.feed(messages, polled={THREAD: before, INBOX: mail.before})
        if self._site.forum.limits.inbox_fills:
            kept = self._game.read().keys.private_ids
            self._recorded += [post for post in mine if post.id in kept and not post.deleted]
        accounts.rename_seats(self._game, {post.author.id for post in posts})
        self._cursors, self._mail = {thread: reading.cursor for thread, reading in threads.items()}, mail.upto
        self._unrouted = [post for post, route in routes if route is None]
        self._reread_at = time.monotonic() if everything else self._reread_at
        operations.put_out_strangers(self._game, mine)

    def clear_inbox(self) -> None:
        """Only what this game has stored is deleted: never another game's PM, nor one that no game took."""
        if self._recorded:
            self._site.delete(self._recorded)
            self._recorded = []

    def _deadline_before(self, moment: datetime) -> datetime | None:
        deadline = self._game.read().state.phase.deadline
        return deadline if deadline and deadline < moment else None

    def _takes(self, post: Post, route: Route) -> bool:
        if self._game.name not in route.games or route.sure:
            return self._game.name in route.games
        if route.from_member:
            operations.ask_which_game(self._game, post)
        else:
            alerts.report(self._game, f"outsider/{post.id}", "outsider-wrote", post.author.name, lasting=False)
        return False

    def _message(self, model: ReadModel, post: Post, thread: str = "") -> Message:
        channel, author = self._channel(model, post), accounts.known_as(model, post.author)
        return Message(channel, author, post.text, post.markup, post.id, post.time, post.url, post.deleted, thread)

    def _channel(self, model: ReadModel, post: Post) -> Channel:
        if post.conversation is None:
            return THREAD
        # Its channel is part of a message's key, so one that has been read keeps the channel that it had.
        if post.id in model.keys.private_ids:
            return CHAT if model.keys.position_of(CHAT, post.id) else INBOX
        in_chat = is_chat(model.forum_state.addresses.get(post.conversation.id))
        # With no conversations, a chat of one player cannot be told from that player's orders.
        seconds = {account(seat.second) for seat in model.state.seats if seat.second}
        members = (each for each in post.conversation.members if account(each.name) not in seconds)
        players = [each for each in members if not model.state.settings.is_gm(each.name)]
        return CHAT if in_chat and (self._site.forum.limits.has_conversations or len(players) > 1) else INBOX
