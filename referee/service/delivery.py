"""Puts one part of a letter on the forum, or looks for it there."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from referee import forums
from referee.app import Game
from referee.app.access import player_links
from referee.app.read_model import ReadModel
from referee.app.unattended import accounts, chats, operations
from referee.game.outbox import OPENING, PUBLIC, Address, Letter, is_chat
from referee.game.service import Service
from referee.log.record import EVERYONE
from referee.reports.markup import escaped_as

_ROOM = 120  # characters kept free in each part, for its footer


class Part(NamedTuple):
    text: str
    reference: str
    is_last: bool


class EditRefused(forums.Refused):
    """The forum will not have the opening post changed, and players have no need of another copy."""


class Delivery:
    def __init__(self, game: Game, forum: forums.Forum, service: Service) -> None:
        self._game = game
        self._forum = forum
        self._service = service

    def next_part(self, letter: Letter) -> Part:
        """The last part has the letter's own footer. The others have references that do not contain it."""
        letter = player_links.with_link(self._game, letter)
        if is_chat(letter.to) and not self._forum.limits.has_conversations:
            letter = replace(letter, body=f"{letter.body}\n\n{self._public_line('reply-to-all')}")
        bodies = self._bodies(letter)
        number = letter.parts_sent + 1
        if number >= len(bodies):
            return Part(f"{bodies[-1]}\n\n{letter.queued.footer}", letter.reference, is_last=True)
        reference = f"{letter.reference[:8]}p{number}of{len(bodies)}"
        footer = self._public_line("footer", reference=reference, fingerprint="")
        return Part(f"{bodies[number - 1]}\n\n{footer}", reference, is_last=False)

    def deliver(self, letter: Letter, part: Part, renew: Callable[[], None]) -> None:
        """The address alone decides if a text is public. A lease covers one write, so `renew` precedes any more."""
        thread = self._thread_for(letter)
        if letter.to not in PUBLIC:
            self._send_private(letter, renew, forums.Private(part.text))
        elif letter.to == OPENING and (post := self._opening_post(thread)):
            self._edit_opening(thread, post, renew, forums.Public(part.text))
        else:
            operations.note_posted(self._game, letter, *self._forum.reply(thread, forums.Public(part.text)))

    def look_for(self, letter: Letter, part: Part) -> forums.Search:
        if letter.to in PUBLIC:
            since = None if letter.to == OPENING else letter.written
            search = self._forum.find(part.reference, self._thread_for(letter), since)
            if search.post:
                operations.note_posted(self._game, letter, search.post.id, search.post.url)
            return search
        search = self._forum.find_private(part.reference, letter.written)
        found = search.post.conversation if search.post else None
        if found is None:
            return search
        if (
            self._forum.limits.has_conversations
            and self._game.read().forum_state.addresses.get(found.id, letter.to) != letter.to
        ):
            return forums.Search(
                forums.Presence.CANNOT_TELL, why="Its reference is quoted in a letter to someone else."
            )
        operations.note_conversation(self._game, letter.to, found)
        return search

    def _public_line(self, key: str, **values: str) -> str:
        model = self._game.read()
        return model.page(model.view(EVERYONE)).line(key, **values)

    def _bodies(self, letter: Letter) -> list[str]:
        """Each is escaped once it has been cut, so that no cut falls inside an escape."""
        limits = self._forum.limits
        bodies, room = [escaped_as(letter.body, limits.literal)], limits.longest - _ROOM
        if letter.to == OPENING or len(bodies[0]) + len(letter.text) - len(letter.body) <= limits.longest:
            return bodies
        while max(map(len, bodies)) > limits.longest - _ROOM:
            bodies = [escaped_as(each, limits.literal) for each in forums.split(letter.body, room)]
            room //= 2
        return bodies

    def _thread_for(self, letter: Letter) -> forums.ThreadId:
        """The game's threads may have changed since a letter was tried, and it must be looked for where it went."""
        then = self._game.read().forum_state.claimed_under.get(letter.reference, self._service)
        return forums.ThreadId((then if then.forum == self._service.forum else self._service).place_for(letter.thread))

    def _opening_post(self, thread: forums.ThreadId) -> forums.Post | None:
        """The one last written, or else the thread's first if that is the referee's. A GM's is never written over."""
        first, sent = self._forum.first_post(thread), _openings_sent(self._game.read())
        if sent and not (first.own and sent[-1].reference in first.text):
            first = self._forum.find(sent[-1].reference, thread).post or first
        return first if first.own else None

    def _edit_opening(
        self, thread: forums.ThreadId, post: forums.Post, renew: Callable[[], None], text: forums.Public
    ) -> None:
        """Players must see it once, and once more when the game has begun. If need be, it is posted anew for that."""
        try:
            self._forum.edit(thread, post, text)
        except forums.LoginRefused:
            raise
        except forums.Refused as error:
            if _players_have_an_opening(self._game.read()):
                raise EditRefused(str(error)) from None
            renew()
            self._forum.reply(thread, text)

    def _send_private(self, letter: Letter, renew: Callable[[], None], text: forums.Private) -> None:
        model = self._game.read()
        members, known = _members(model, letter.to), model.forum_state.conversations.get(letter.to)
        if not members:
            return  # a chat with no one left in it
        if known and (is_chat(letter.to) or not _hides_leavers(self._forum.limits)):
            with suppress(forums.ConversationUnusable, forums.Unsupported):
                if is_chat(letter.to):
                    self._forum.set_members(forums.ConversationId(known), members)
                    renew()
                self._forum.send_private(members, letter.subject, text, forums.ConversationId(known))
                return
            renew()
        operations.note_conversation(self._game, letter.to, self._forum.send_private(members, letter.subject, text))


def _hides_leavers(limits: forums.Limits) -> bool:
    """A forum that never takes anyone off a conversation's list also lists those who have left it.

    They would get nothing that is added to it, and nobody would know. A new conversation does reach them.
    """
    return limits.has_conversations and not limits.removes_members


def _openings_sent(model: ReadModel) -> list[Letter]:
    return [each for each in model.outbox.letters.values() if each.to == OPENING and each.sent]


def _players_have_an_opening(model: ReadModel) -> bool:
    since = model.started or model.created
    return any(each.sent and each.sent >= since for each in _openings_sent(model))


def _members(model: ReadModel, to: Address) -> list[forums.Member]:
    seats: tuple[int, ...] = ()
    gms: tuple[str, ...] = ()
    if isinstance(to, int):
        seats = (to,)
    elif is_chat(to):
        seats, gms = chats.seats_in(model, to), chats.gms_in(model, to)
    else:
        gms = model.state.settings.gms
    holders = (name for seat in seats for name in model.state.seats[seat].holders)
    return [accounts.member(model, name) for name in (*holders, *gms)]
