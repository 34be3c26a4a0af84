"""Ties a game to the thread whose link its GM has pasted."""

from contextlib import closing
from typing import NamedTuple

from msgspec.structs import replace

from referee.app.connecting.forum_list import ForumConfig, ForumList
from referee.app.connecting.readdressing import follow_mailbox
from referee.app.game import Game
from referee.app.outbox.queueing import keep_opening_post
from referee.app.read_model import ReadModel
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.errors import RefereeError
from referee.forums import ThreadId
from referee.forums.kinds import KINDS
from referee.game.service import Service
from referee.game.service_events import ForumReached
from referee.game.settings import Settings
from referee.reading.names import account


class Link(NamedTuple):
    """A thread that has been seen to be readable, and what can be done there."""

    forum: str
    thread: str
    config: ForumConfig
    starter: str  # who wrote its first post
    can_lock: bool

    def fitted(self, settings: Settings, service: Service) -> Settings:
        """The settings that a game needs there."""
        service = replace(service, forum=self.forum, thread=self.thread, threads=(), lock=self.can_lock)
        return replace(settings, service=service, markup=KINDS[self.config.engine].markup)

    def is_own(self, settings: Settings) -> bool:
        return settings.is_gm(self.starter) or account(self.starter) == account(self.config.account)


def look_at(forums: ForumList, link: str) -> Link:
    name, thread = forums.thread_at(link)
    config = forums.all()[name]
    if not config.account:
        with closing(config.visit()) as guest:
            return Link(name, thread, config, guest.first_post(ThreadId(thread)).author.name, can_lock=False)
    with config.connect() as forum:
        starter = forum.first_post(ThreadId(thread)).author.name
        can_lock = any(each[:2] == ("locking", "ok") for each in forum.checkup(ThreadId(thread)))
    return Link(name, thread, config, starter, can_lock)


def tie(game: Game, link: Link, by: str) -> None:
    model = game.read()
    settings = link.fitted(model.state.settings, model.service)
    if model.state.seats and settings.markup != model.state.settings.markup:
        _require_no_posting(model, link)
        settings = replace(settings, markup=model.state.settings.markup)
    game.configure(settings, by=by)
    note_forum(game, link.config.account, link.config.address_of(link.thread))


def note_forum(game: Game, account: str, thread_url: str) -> None:
    """`account` is the one whose inbox is read, or nothing if the forum is only followed."""
    reached = ForumReached(account, thread_url, game.access.public_page(game.name))

    def note(uow: UnitOfWork, receipt: Receipt) -> None:
        uow.write(reached)
        follow_mailbox(uow)
        keep_opening_post(uow, receipt)

    known = game.read().mailboxes[-1]
    if (known.account, known.thread_url, known.page_url) != (account, thread_url, reached.page_url):
        game.commit(note)


def untie(game: Game, by: str) -> None:
    model = game.read()
    game.configure(
        replace(model.state.settings, service=replace(model.service, forum="", thread="", threads=())), by=by
    )


def _require_no_posting(model: ReadModel, link: Link) -> None:
    """Players' text is escaped for one markup, and would come alive in another."""
    if link.config.account:
        kind = KINDS[link.config.engine]
        raise RefereeError(
            f"{kind.title} takes {kind.markup}, and this game has started in {model.state.settings.markup}."
        )
