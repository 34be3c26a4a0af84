"""Reads what a GM pastes or uploads, and tries it out before it is fed in."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from referee.app import log_text
from referee.app.game import Game
from referee.app.intake import feeding, typing_slips
from referee.app.outbox.dispatch import dispatch
from referee.app.read_model import ReadModel
from referee.app.receipt import Fed, Receipt, Repeat
from referee.app.unit_of_work import UnitOfWork
from referee.game.outbox import PUBLIC
from referee.reading.files import Defaults
from referee.reading.markup import read_spans
from referee.reading.message import INBOX, THREAD, Channel, Message
from referee.reading.names import account

_MOST_CHECKED = 200  # of the messages of one paste: no one types more


class Tried(NamedTuple):
    fed: Fed
    entry: log_text.LogEntry | None  # what would come of it, if it is new
    repeat: Repeat | None  # the earlier message that it is like
    is_folded: bool = False  # it may hold a secret move, which the GM should not see before making their own
    meant_author: str = ""  # the player whose name its author's may be a slip for
    may_be_private: bool = False  # it is given as a post, and reads like a PM


def defaults(model: ReadModel, channel: Channel | None) -> Defaults:
    state = model.state
    players = [name for seat in state.seats for name in seat.names]
    return Defaults(
        channel,
        state.settings.markup,
        state.settings.zone,
        players,
        model.rules.labels(state),
        partial(_written_by, model, channel),
        gms=state.settings.gms,
    )


def _written_by(model: ReadModel, channel: Channel | None, author: str) -> list[Message]:
    """What a quote of this author may repeat. Whoever is no player may be the account that sends the letters."""
    positions = model.keys.by_sender.get((channel or THREAD, account(author)), ())
    found = [model.history[each].event.message for each in positions]
    if model.state.seat_of(author) is None:
        letters = (each for each in model.outbox.letters.values() if (each.to in PUBLIC) == (channel != INBOX))
        found += [Message(THREAD, author, each.text, model.state.settings.markup) for each in letters]
    return found


def in_thread(messages: list[Message], side: str) -> list[Message]:
    return [replace(message, thread=side) for message in messages] if side else messages


def lacks(messages: Sequence[Message]) -> Iterator[str]:
    """What a paste leaves unsaid, so that the GM should look before it counts."""
    posts = [each for each in messages if each.channel == THREAD]
    if posts and not any(span.style for each in posts for span in read_spans(each.text, each.markup)):
        yield "markup"
    if not all(each.id for each in messages):
        yield "ids"
    if not all(each.time for each in messages):
        yield "times"
    elif not any(each.time and each.time.second for each in messages):
        yield "seconds"
    yield from {assumption for each in messages for assumption in each.assumed}


def rehearse(game: Game, pastes: Sequence[Sequence[Message]], *, again: bool) -> list[Tried]:
    """What feeding these in would do. Nothing is stored."""
    tried: list[Tried] = []

    def work(uow: UnitOfWork, receipt: Receipt) -> None:
        for paste in pastes:
            feeding.feed(uow, receipt, paste, again=again)
        feeding.stop_waiting(uow)
        dispatch(uow, receipt)
        entries = log_text.entries(uow, [fed.entry for fed in receipt.fed if fed.entry])
        by_position = {entry.entry: entry for entry in entries}
        repeats = {each.number: each for each in (*receipt.skipped, *receipt.repeated)}
        folded = uow.folded
        for number, fed in enumerate(receipt.fed, 1):
            repeat = repeats.get(number)
            is_folded = fed.message in folded.messages or not folded.positions.isdisjoint(
                (fed.entry, repeat and repeat.earlier)
            )
            tried.append(Tried(fed, by_position.get(fed.entry or 0), repeat, is_folded))

    game.commit(work, store=False)
    model = game.read()
    return [*(_with_slips(model, each) for each in tried[:_MOST_CHECKED]), *tried[_MOST_CHECKED:]]


def _with_slips(model: ReadModel, tried: Tried) -> Tried:
    if not tried.entry:
        return tried
    message = tried.fed.message
    return tried._replace(
        meant_author=typing_slips.meant_author(model, message),
        may_be_private=not tried.entry.outcomes and typing_slips.may_be_private(model, message),
    )
