"""Keeps each chat's members right. A change is a letter to the chat, and sending that is what sets them."""

from collections.abc import Iterable

from referee.app import letters
from referee.app.desk import Desk
from referee.forums import Post
from referee.game.dealings import MatterRaised
from referee.game.outbox import CHAT_PREFIX, Address, is_chat
from referee.log.record import GM
from referee.service import matters, notices
from referee.service.accounts import known_as


def seats_in(desk: Desk, to: str) -> tuple[int, ...]:
    seats = desk.history.rules.chats(desk.state).get(to.removeprefix(CHAT_PREFIX), ())
    return tuple(seat for seat in seats if not _joins_later(desk, to, seat))


def gms_in(desk: Desk, to: str) -> tuple[str, ...]:
    return () if _joins_later(desk, to, GM) else desk.state.settings.gms


def _joins_later(desk: Desk, to: str, member: Address) -> bool:
    """One who takes no PMs would keep the chat from opening, so it opens without them."""
    return to not in desk.dealings.conversations and matters.of_letters(member) in desk.dealings.matters


def keep(desk: Desk) -> None:
    # Not before a report is out, since a new member is news.
    if not desk.dealings.service.chats or desk.state.ending or letters.reports(desk):
        return
    for name, seats in desk.history.rules.chats(desk.state).items():
        to = f"{CHAT_PREFIX}{name}"
        is_open = to in desk.outbox.latest
        if (is_open and not _is_as_last_set(desk, to)) or (not is_open and _can_open(desk, seats)):
            _write(desk, to)


def put_out_strangers(desk: Desk, posts: Iterable[Post]) -> None:
    """Where players can invite others, someone may have been let in behind the referee's back."""
    for post in posts:
        to = desk.dealings.addresses.get(post.conversation.id) if post.conversation else None
        if not (post.conversation and is_chat(to)) or desk.state.ending:
            continue
        last = desk.outbox.letters[desk.outbox.latest[to]]
        settled = last.sent and last.sent < post.time and _is_as_last_set(desk, to)
        belong = {*(desk.state.seats[seat].name for seat in seats_in(desk, to)), *desk.state.settings.gms}
        strangers = sorted({known_as(desk, each) for each in post.conversation.members} - belong)
        if strangers and settled and desk.dealings.conversations[to] == post.conversation.id:
            desk.write(MatterRaised(f"stranger/{post.id}", "stranger-in-chat", ", ".join(strangers), lasting=False))
            _write(desk, to)


def _can_open(desk: Desk, seats: tuple[int, ...]) -> bool:
    """Its members' own letters go first: they show who takes no PMs."""
    unsent = (letter.to for letter in desk.outbox.unsent() if letter.to in seats)
    return len(seats) > 1 and all(matters.of_letters(to) in desk.dealings.matters for to in unsent)


def _roll(desk: Desk, to: str) -> str:
    """It changes whenever the members should."""
    holders = (f"{seat}.{len(desk.state.seats[seat].replaced)}" for seat in seats_in(desk, to))
    return f" [{' '.join((*holders, *gms_in(desk, to)))}]"


def _is_as_last_set(desk: Desk, to: str) -> bool:
    return desk.outbox.letters[desk.outbox.latest[to]].queued.occasion.endswith(_roll(desk, to))


def _write(desk: Desk, to: str) -> None:
    occasion = f"{to}/{desk.outbox.counts[to]}{_roll(desk, to)}"
    notices.write(desk, to, "chat", occasion, kind=to.split("/")[1], seats=seats_in(desk, to))
