"""Brings what players wrote on the forum into one game."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime

from referee.app import Game, Message
from referee.app.desk import Desk
from referee.forums import Account, Cursor, Post, ThreadId
from referee.game.acts import GmRenamedPlayer
from referee.game.dealings import AccountSeen
from referee.reading.message import CHAT, INBOX, THREAD, Channel
from referee.reading.names import MAX_NAME, account
from referee.service import notices
from referee.service.matters import note
from referee.service.site import REREAD, Site

_NEVER = datetime.min.replace(tzinfo=UTC)


class Reader:
    """Its places are kept in memory only. After a restart it reads everything, and the log knows what it has seen."""

    def __init__(self, game: Game, site: Site, thread: ThreadId) -> None:
        self._game = game
        self._site = site
        self._thread = thread
        self._cursor: Cursor | None = None
        self._mail = 0
        self._reread_at = time.monotonic()

    def read(self) -> None:
        """Both are read before either is fed, so that posts and PMs are decided in one order."""
        everything = time.monotonic() - self._reread_at > REREAD.total_seconds()
        thread = self._site.forum.read_thread(self._thread, self._cursor, everything=everything)
        posts = [post for post in thread.posts if not post.own]
        mail = self._site.mail(self._mail, needed=self._needed(posts, thread.before))
        mine = [post for post in mail.posts if self._is_mine(post)]
        self._follow_accounts([post.author for post in (*posts, *mine) if not post.deleted])
        desk = self._game.desk()
        messages = [_message(desk, post) for post in (*posts, *mine)]
        self._game.feed(messages, polled={THREAD: thread.before, INBOX: mail.before})
        self._cursor, self._mail = thread.cursor, mail.upto
        self._reread_at = time.monotonic() if everything else self._reread_at

    def _needed(self, posts: Sequence[Post], before: datetime) -> datetime:
        """How far the inbox must be read for the new posts, or a deadline that has passed, to be decided."""
        deadline = self._game.desk().state.phase.deadline
        return max([*(post.time for post in posts), deadline if deadline and deadline < before else _NEVER])

    def _is_mine(self, post: Post) -> bool:
        games = self._site.games_for(post)
        if len(games) > 1 and self._game.name in games and not post.deleted:
            self._game.commit(lambda desk, _: notices.ask_which_game(desk, post))
        return games == [self._game.name]

    def _follow_accounts(self, authors: Sequence[Account]) -> None:
        """A renamed account stays the same player (V8)."""
        for author in dict.fromkeys(author for author in authors if author.id):
            desk = self._game.desk()
            known = desk.dealings.names.get(author.id)
            if known == author.name or _is_another_account(desk, author):
                continue
            seat = desk.state.seat_of(known) if known and not desk.state.ending else None
            if seat is not None and desk.state.roster.exact(author.name) is None:
                self._game.act(GmRenamedPlayer(seat, author.name, by="referee", why="renamed on the forum"))
            note(self._game, AccountSeen(author.id, author.name))


def _is_another_account(desk: Desk, author: Account) -> bool:
    """Someone may take a name that a player has given up."""
    return desk.dealings.ids.get(account(author.name), author.id) != author.id


def _message(desk: Desk, post: Post) -> Message:
    name = post.author.name or "a guest"
    if _is_another_account(desk, post.author):
        name = f"{name[: MAX_NAME - 20]} (another account)"
    return Message(
        _channel(desk, post), name[:MAX_NAME], post.text, post.markup, post.id, post.time, post.url, post.deleted
    )


def _channel(desk: Desk, post: Post) -> Channel:
    if post.conversation is None:
        return THREAD
    # Its channel is part of a message's key, so one that has been read keeps the channel that it had.
    private: tuple[Channel, ...] = (INBOX, CHAT)
    for channel in private:
        if desk.keys.position_of(channel, post.id):
            return channel
    players = [member for member in post.conversation.members if not desk.state.settings.is_gm(member.name)]
    return CHAT if len(players) > 1 else INBOX
