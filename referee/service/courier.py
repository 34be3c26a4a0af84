"""Puts one part of a letter on the forum, or looks for it there."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from referee.app import Game, links
from referee.app.desk import Desk
from referee.forums import (
    Conversation,
    ConversationId,
    ConversationUnusable,
    Forum,
    Member,
    Post,
    Presence,
    Private,
    Public,
    Search,
    ThreadId,
    Unsupported,
    split,
)
from referee.game.dealings import ConversationOpened
from referee.game.outbox import OPENING, PUBLIC, Address, Letter, is_chat
from referee.game.service import Service
from referee.log.record import EVERYONE
from referee.service import accounts, chats

_ROOM = 120  # characters kept free in each part, for its footer


class Part(NamedTuple):
    text: str
    reference: str
    is_last: bool


class Courier:
    def __init__(self, game: Game, forum: Forum, service: Service) -> None:
        self._game = game
        self._forum = forum
        self._service = service

    def next_part(self, letter: Letter) -> Part:
        """The last part has the letter's own footer. The others have references that do not contain it."""
        letter, limit = links.with_link(self._game, letter), self._forum.limits.longest
        whole = letter.to == OPENING or len(letter.text) <= limit
        bodies = [letter.body] if whole else split(letter.body, limit - _ROOM)
        number = letter.parts_sent + 1
        if number >= len(bodies):
            return Part(f"{bodies[-1]}\n\n{letter.queued.footer}", letter.reference, is_last=True)
        desk, reference = self._game.desk(), f"{letter.reference[:8]}p{number}of{len(bodies)}"
        footer = desk.page(desk.view(EVERYONE)).line("footer", reference=reference, fingerprint="")
        return Part(f"{bodies[number - 1]}\n\n{footer}", reference, is_last=False)

    def deliver(self, letter: Letter, part: Part, renew: Callable[[], None]) -> None:
        """The address alone decides if a text is public. A lease covers one write, so `renew` precedes any more."""
        thread = self._thread_for(letter)
        if letter.to not in PUBLIC:
            self._send_private(letter, renew, Private(part.text))
        elif letter.to == OPENING and (post := self._opening_post(thread)):
            self._forum.edit(thread, post, Public(part.text))
        else:
            self._forum.reply(thread, Public(part.text))

    def look_for(self, letter: Letter, part: Part) -> Search:
        if letter.to in PUBLIC:
            since = None if letter.to == OPENING else letter.written
            return self._forum.find(part.reference, self._thread_for(letter), since)
        search = self._forum.find_private(part.reference, letter.written)
        found = search.post.conversation if search.post else None
        if found is None:
            return search
        if (
            self._forum.limits.has_conversations
            and self._game.desk().dealings.addresses.get(found.id, letter.to) != letter.to
        ):
            return Search(Presence.CANNOT_TELL, why="Its reference is quoted in a letter to someone else.")
        self._remember(letter.to, found)
        return search

    def _thread_for(self, letter: Letter) -> ThreadId:
        """The game's threads may have changed since a letter was tried, and it must be looked for where it went."""
        then = self._game.desk().dealings.claimed_under.get(letter.reference, self._service)
        return ThreadId((then if then.forum == self._service.forum else self._service).place_for(letter.thread))

    def _opening_post(self, thread: ThreadId) -> Post | None:
        """The thread's first post if it is the referee's own. A GM's is never written over: the referee adds one."""
        if (first := self._forum.first_post(thread)).own:
            return first
        sent = [each for each in self._game.desk().outbox.letters.values() if each.to == OPENING and each.sent]
        return self._forum.find(sent[-1].reference, thread).post if sent else None

    def _send_private(self, letter: Letter, renew: Callable[[], None], text: Private) -> None:
        desk = self._game.desk()
        members, known = _members(desk, letter.to), desk.dealings.conversations.get(letter.to)
        if not members:
            return  # a chat with no one left in it
        if known:
            with suppress(ConversationUnusable, Unsupported):
                if is_chat(letter.to):
                    self._forum.set_members(ConversationId(known), members)
                    renew()
                self._forum.send_private(members, letter.subject, text, ConversationId(known))
                return
            renew()
        self._remember(letter.to, self._forum.send_private(members, letter.subject, text))

    def _remember(self, to: Address, conversation: Conversation) -> None:
        def work(desk: Desk, _: object) -> None:
            if desk.dealings.conversations.get(to) != conversation.id:
                desk.write(ConversationOpened(to, conversation.id))
            accounts.note_accounts(desk, conversation.members)

        self._game.commit(work)


def _members(desk: Desk, to: Address) -> list[Member]:
    seats: tuple[int, ...] = ()
    gms: tuple[str, ...] = ()
    if isinstance(to, int):
        seats = (to,)
    elif is_chat(to):
        seats, gms = chats.seats_in(desk, to), chats.gms_in(desk, to)
    else:
        gms = desk.state.settings.gms
    return [accounts.member(desk, name) for name in (*(desk.state.seats[seat].name for seat in seats), *gms)]
