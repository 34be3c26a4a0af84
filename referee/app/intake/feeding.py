"""Takes in posts and private messages."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from referee.app.intake import copies, repeats
from referee.app.outbox import threads
from referee.app.read_model import ReadModel
from referee.app.receipt import Fed, Receipt, Repeat
from referee.app.unit_of_work import UnitOfWork
from referee.errors import RefereeError
from referee.game import inputs, likeness
from referee.game.keys import Judged, Verdict, minute_of, only_struck_out, sender_of
from referee.game.settle import TICK, present, trial, waiting
from referee.log.record import EVERYONE, GM, Audience
from referee.log.tokens import without_tokens
from referee.reading.message import MAX_MESSAGE, THREAD, Channel, Message
from referee.reading.names import valid_name


def feed(
    uow: UnitOfWork, receipt: Receipt, messages: Sequence[Message], *, again: bool, new: Collection[int] = ()
) -> None:
    """`new` is the GM's word for some messages, by their numbers in the receipt. `again` is for any in doubt."""
    paste = [_placed(uow, _checked(message)) for message in messages]
    start, untimed = len(receipt.fed) + 1, _Dating(uow, paste)
    said_new = {index for index in range(len(paste)) if start + index in new or (again and len(paste) == 1)}
    repeating = _repeating(uow, {at: each for at, each in enumerate(paste) if at not in said_new}, again=again)
    for index, message in enumerate(paste):
        each = repeating.get(index) or _by_id(uow, message, again=again or index in said_new)
        if (index in said_new and not each.certain) or _is_released(uow, each, repeating.values()):
            each = Judged(message, Verdict.NEW)
        if each.verdict == Verdict.NEW and not message.time:
            _require_same_seat(uow, message.author)
        entry = _record(uow, each, message.time or untimed.time_of(message), is_copy=index in repeating)
        receipt.fed.append(Fed(message, each.verdict, entry))
        if each.input and not each.certain and (index in repeating or each.verdict != Verdict.SEEN):
            repeat = Repeat(start + index, message, each.doubt or each.verdict.value, each.input, entry)
            (receipt.repeated if each.verdict == Verdict.NEW else receipt.skipped).append(repeat)


def admit_copy(uow: UnitOfWork, entry: int) -> None:
    """Count a copy that was held as a message of its own."""
    message = uow.keys.held_copies[entry].message
    uow.write(inputs.MessageReceived(message), message.time, _audience(uow, message), _held_as(uow, message))


def mark_read(uow: UnitOfWork, marks: Mapping[Channel, datetime], *, polled: bool) -> None:
    for channel, before in marks.items():
        last = uow.history.read.get(channel)
        if (mark := inputs.ChannelRead(channel, max(before, last.before if last else before), polled)) != last:
            uow.write(mark)


def stop_waiting(uow: UnitOfWork) -> None:
    """The GM is feeding the game by hand. Its forum may be down for good, so nothing waits for the next poll."""
    mark_read(uow, {channel: mark.before for channel, mark in uow.history.read.items()}, polled=False)


def is_waiting(model: ReadModel, marks: Mapping[Channel, datetime]) -> bool:
    """Whether a message or a deadline waits on a poll. If none does, the poll need not be logged."""
    deadline = model.state.phase.deadline
    passed = deadline is not None and any(before > deadline for before in marks.values())
    return passed or bool(waiting(model.history))


def last_post(receipt: Receipt) -> datetime | None:
    """Of the main thread: a side thread is no sign that the others are in."""
    new = (fed.message for fed in receipt.fed if fed.verdict == Verdict.NEW and not fed.message.thread)
    return max((message.time for message in new if message.channel == THREAD and message.time), default=None)


def prod_inactive(uow: UnitOfWork, at: datetime) -> None:
    """Only a roll call that finds someone missing is worth a place in the log."""
    at = max(uow.within_phase(at), uow.history.reach.at)
    if trial(uow.history, inputs.SilenceChecked(), at):
        uow.write(inputs.SilenceChecked(), at)


def _checked(message: Message) -> Message:
    if len(message.text) > MAX_MESSAGE:
        raise RefereeError(f"A message from {message.author[:60]} is over the limit of {MAX_MESSAGE:,} characters.")
    if message.time and message.time.tzinfo is None:
        raise RefereeError(f"The time of a message from {message.author[:60]} has no time zone.")
    text, author = (_storable(without_tokens(each)) for each in (message.text, message.author))
    return replace(message, text=text, author=valid_name(author), time=message.time and message.time.astimezone(UTC))


def _storable(text: str) -> str:
    """Half an emoji, as a careless export leaves it, could not be stored. A whole text is not held twice."""
    mended = text.encode(errors="replace").decode()
    return text if mended == text else mended


def _require_same_seat(model: ReadModel, author: str) -> None:
    if model.state.seat_of(author) != model.history.state.seat_of(author):
        raise RefereeError(
            f"An earlier phase is open again, and {author} has joined, left or been renamed since it ended. "
            "So give the time of their message, or give this phase a new deadline first."
        )


def _placed(model: ReadModel, message: Message) -> Message:
    if not message.thread:
        return message
    return replace(message, thread=threads.named(model, message.thread) if message.channel == THREAD else "")


class _Dating:
    """Gives a time to messages that have none: now, or for a numbered post no later than its thread's next."""

    def __init__(self, model: ReadModel, paste: Sequence[Message]) -> None:
        self._now = present(model.history, model.now)
        self._posts: dict[str, list[tuple[int, datetime]]] = defaultdict(list)  # by thread
        if undated := [each for each in paste if each.channel == THREAD and each.number and not each.time]:
            are_latest = all((each.number or 0) >= model.history.latest_post for each in undated)
            known = [] if are_latest else model.history.every(inputs.MessageReceived)
            dated = [*((r.event.message, r.at) for r in known), *((m, m.time) for m in paste if m.time)]
            numbered = ((m.number, at, m.thread) for m, at in dated if m.number and m.channel == THREAD)
            for number, at, thread in sorted(numbered):
                self._posts[thread].append((number, at))
            # Numbers order the posts of one moment, but another thread's higher ones are no later for that.
            reach = model.history.reach
            if reach.at == self._now and any((m.number or 0) < reach.post and not self._next(m) for m in undated):
                self._now = present(model.history, self._now + TICK)

    def time_of(self, message: Message) -> datetime:
        return self._next(message) or self._now

    def _next(self, message: Message) -> datetime | None:
        if message.channel != THREAD or message.number is None:
            return None
        posts = self._posts[message.thread]
        later = bisect_right(posts, message.number, key=lambda post: post[0])
        return posts[later][1] if later < len(posts) else None


def _repeating(model: ReadModel, paste: Mapping[int, Message], *, again: bool) -> dict[int, Judged]:
    """The messages that repeat known ones, where no id says so. These can only be judged as a whole."""
    unmarked = {at: each for at, each in paste.items() if not (each.id or each.time or again)}
    timed = {at: each for at, each in paste.items() if each.time and not each.deleted}
    # An id that comes twice in the paste is known by the second time.
    firsts = {(each.channel, each.thread, each.id or at): at for at, each in reversed(timed.items())}.values()
    unknown = {at: timed[at] for at in sorted(firsts) if _may_be_a_copy(model, timed[at])}
    return repeats.judge(model, unmarked) | copies.judge(model, unknown, again=again)


def _may_be_a_copy(model: ReadModel, message: Message) -> bool:
    if not message.id:
        return True
    return bool(model.keys.without_id) and model.keys.judge_by_id(message).verdict == Verdict.NEW


def _by_id(model: ReadModel, message: Message, *, again: bool) -> Judged:
    return model.keys.judge_by_id(message, again=again) if message.id else Judged(message, Verdict.NEW)


def _is_released(model: ReadModel, each: Judged, beside: Iterable[Judged]) -> bool:
    """Whether a copy that is held has turned out to be a message of its own."""
    if each.verdict != Verdict.SEEN or each.input is None or not model.keys.held_copies:
        return False
    doubts = {model.keys.held_copies[entry].doubt for entry in _held_as(model, each.message)}
    if "time" in doubts:
        return each.input in model.history.voided  # to void it and feed it again is how the GM mends a time
    if "edit" not in doubts or not each.message.id:
        return False
    # It seemed to be an edit, until the first message came with another id.
    ids = {version.id for version in model.keys.known(each.input).versions}
    ids |= {other.message.id for other in beside if other.input == each.input}
    return len(ids - {None}) > 1


def _held_as(model: ReadModel, message: Message) -> list[int]:
    """The entries at which this very message is held as a copy of another."""

    def key(each: Message) -> object:
        return sender_of(each), each.time and minute_of(each.time), likeness.ink(each)

    held = (item for item in model.keys.held_copies.items() if item[1].message.author == message.author)
    return [entry for entry, copy in held if key(copy.message) == key(message)]


def _record(uow: UnitOfWork, each: Judged, at: datetime, *, is_copy: bool) -> int | None:
    message = each.message
    if each.verdict == Verdict.NEW:
        twin = uow.keys.twin_of(message)
        entry = uow.write(inputs.MessageReceived(message), at, _audience(uow, message), _held_as(uow, message))
        if twin:
            uow.write(inputs.TwinNoticed(entry, twin), causes=[entry, twin])
        return entry
    if each.input is None:
        return None
    if is_copy:
        # One that adds nothing is not worth an event. Its id, or the time of one that had none, helps next time.
        adds = message.id or (message.time and not uow.keys.known(each.input).has_time)
        copy = inputs.CopyNoticed(each.input, message, each.doubt)
        return uow.write(copy, causes=[each.input]) if each.doubt or adds else None
    if each.verdict == Verdict.EDITED:
        flagged = not only_struck_out(uow.keys.known(each.input).with_id(message.id), message)
        return uow.write(inputs.MessageEdited(each.input, message, flagged), causes=[each.input])
    if each.verdict == Verdict.DELETED:
        return uow.write(inputs.MessageDeleted(each.input), causes=[each.input])
    return None


def _audience(model: ReadModel, message: Message) -> Audience:
    seat = model.state.seat_of(message.author)
    return EVERYONE if message.channel == THREAD else GM if seat is None else (seat,)
