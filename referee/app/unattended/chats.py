"""Keeps each chat's members right. A change is a letter to the chat, and sending that is what sets them."""

from collections.abc import Iterable

from referee.app.outbox import letters
from referee.app.read_model import ReadModel
from referee.app.unattended import alerts, reminders, replacements
from referee.app.unattended.accounts import known_as
from referee.app.unit_of_work import UnitOfWork
from referee.forums import Post
from referee.game.outbox import CHAT_PREFIX, Address, is_chat
from referee.game.service_events import MatterRaised
from referee.log.record import GM


def seats_in(model: ReadModel, to: str) -> tuple[int, ...]:
    seats = model.rules.chats(model.state).get(to.removeprefix(CHAT_PREFIX), ())
    return tuple(seat for seat in seats if not _joins_later(model, to, seat))


def gms_in(model: ReadModel, to: str) -> tuple[str, ...]:
    return () if _joins_later(model, to, GM) else model.state.settings.gms


def _joins_later(model: ReadModel, to: str, member: Address) -> bool:
    """One who takes no PMs would keep the chat from opening, so it opens without them."""
    return to not in model.forum_state.conversations and alerts.of_letters(member) in model.forum_state.matters


def keep(uow: UnitOfWork) -> None:
    # Not before a report or a replacement is out, since a new member is news.
    if not uow.service.chats or uow.state.ending or letters.reports(uow) or replacements.unannounced(uow):
        return
    for name, seats in uow.rules.chats(uow.state).items():
        to = f"{CHAT_PREFIX}{name}"
        is_open = to in uow.outbox.latest
        if (is_open and not _is_as_last_set(uow, to)) or (not is_open and _can_open(uow, seats)):
            _write(uow, to)


def put_out_strangers(uow: UnitOfWork, posts: Iterable[Post]) -> None:
    """Where players can invite others, someone may have been let in behind the referee's back."""
    for post in posts:
        to = uow.forum_state.addresses.get(post.conversation.id) if post.conversation else None
        if not (post.conversation and is_chat(to)) or uow.state.ending:
            continue
        last = uow.outbox.letters[uow.outbox.latest[to]]
        settled = last.sent and last.sent < post.time and _is_as_last_set(uow, to)
        belong = {
            *(name for seat in seats_in(uow, to) for name in uow.state.seats[seat].holders),
            *uow.state.settings.gms,
        }
        strangers = sorted({known_as(uow, each) for each in post.conversation.members} - belong)
        if strangers and settled and uow.forum_state.conversations[to] == post.conversation.id:
            uow.write(MatterRaised(f"stranger/{post.id}", "stranger-in-chat", ", ".join(strangers), lasting=False))
            _write(uow, to)


def _can_open(model: ReadModel, seats: tuple[int, ...]) -> bool:
    """Its members' own letters go first: they show who takes no PMs."""
    unsent = (letter.to for letter in model.outbox.unsent() if letter.to in seats)
    return len(seats) > 1 and all(alerts.of_letters(to) in model.forum_state.matters for to in unsent)


def _roll(model: ReadModel, to: str) -> str:
    """It changes whenever the members should."""
    holders = (f"{seat}.{len(model.state.seats[seat].replaced)}" for seat in seats_in(model, to))
    return f" [{' '.join((*holders, *gms_in(model, to)))}]"


def _is_as_last_set(model: ReadModel, to: str) -> bool:
    return model.outbox.letters[model.outbox.latest[to]].queued.occasion.endswith(_roll(model, to))


def _write(uow: UnitOfWork, to: str) -> None:
    occasion = f"{to}/{uow.outbox.counts[to]}{_roll(uow, to)}"
    reminders.write(uow, to, "chat", occasion, kind=to.split("/")[1], seats=seats_in(uow, to))
