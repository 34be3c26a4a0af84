"""Finds the messages that a game already has, by id, by author and minute, or by their order."""

from collections.abc import Iterable, MutableMapping
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from referee.errors import RefereeError
from referee.game import likeness
from referee.game.acts import GmAdmittedInput, GmVoidedInput
from referee.game.history import History
from referee.game.inputs import CopyNoticed, Doubt, MessageDeleted, MessageEdited, MessageReceived
from referee.log.packed import GrowingList, packed_dict, packed_lists
from referee.log.packing import Packable
from referee.log.record import Record
from referee.reading.message import MAIN, THREAD, Message
from referee.reading.names import account
from referee.reading.spans import STRUCK

_NOT, _PERHAPS, _SURELY = range(3)


class Verdict(StrEnum):
    NEW = "new"
    SEEN = "seen"
    EDITED = "edited"
    DELETED = "deleted"
    REDATED = "redated"  # it is known with another time, and the first one stands
    DOUBTFUL = "doubtful"  # it may be an old message or a new one with the same words: only the GM can say


class Judged(NamedTuple):
    message: Message
    verdict: Verdict
    input: int | None = None  # the message that it repeats, edits or deletes
    certain: bool = False  # its id settles that, so it cannot be new
    doubt: Doubt = ""


class Known(NamedTuple):
    """A message in the log, with its later edits and copies."""

    position: int
    versions: list[Message]

    @property
    def first(self) -> Message:
        return self.versions[0]

    @property
    def has_time(self) -> bool:
        return any(each.time for each in self.versions)

    def with_id(self, message_id: str | None) -> Message:
        return next(each for each in self.versions if each.id == message_id)


Sender = tuple[str, str]  # channel and author


def sender_of(message: Message) -> Sender:
    return message.channel, account(message.author)


def minute_of(time: datetime) -> int:
    return int(time.timestamp() // 60)


class Keys(Packable):
    """A projection of the log: the keys of every message in it. It holds positions, and leaves the words in the log."""

    def __init__(self, history: History) -> None:
        self.threads: dict[str, str] = {}  # each side thread's name as it is spelt, whatever its case
        self.private_ids: set[str] = set()
        self.by_sender: dict[Sender, GrowingList[int]] = {}
        self.by_minute: MutableMapping[tuple[Sender, int], list[int]] = {}
        self.without_id: dict[Sender, MutableMapping[int, None]] = {}  # until a copy brings one
        self.unmarked: dict[tuple[str, str], GrowingList[int]] = {}  # no id or time; by channel and thread
        self.unmarked_by_sender: dict[Sender, GrowingList[int]] = {}
        self.held_copies: dict[int, CopyNoticed] = {}  # by position: those in doubt that the GM has not admitted
        self.unclear_quotes: list[int] = []  # the messages in which the end of a quote could not be found
        self._history = history
        self._by_id: MutableMapping[tuple[str, str], dict[str, int]] = {}  # and then by thread
        self._later_versions: MutableMapping[int, list[int]] = {}  # the edits and copies of a message
        self._deleted: set[int] = set()
        self._voided: set[int] = set()

    def compact(self) -> None:
        self.by_sender, self.unmarked_by_sender = packed_lists(self.by_sender), packed_lists(self.unmarked_by_sender)
        self.unmarked, self.by_minute = packed_lists(self.unmarked), packed_dict(self.by_minute)
        self.without_id = {sender: packed_dict(each) for sender, each in self.without_id.items()}
        self._by_id, self._later_versions = packed_dict(self._by_id), packed_dict(self._later_versions)

    def note(self, record: Record[Any]) -> None:
        match record.event:
            case GmVoidedInput(position):
                self._voided.add(position)
            case GmAdmittedInput(position):
                self._voided.discard(position)
            case MessageReceived(message):
                self._note_message(message, record)
            case MessageEdited(position):
                self._later_versions.setdefault(position, []).append(record.position)
            case CopyNoticed():
                self._note_copy(record.event, record.position)
            case MessageDeleted(position):
                self._deleted.add(position)

    def _note_message(self, message: Message, record: Record[Any]) -> None:
        for cause in record.causes:
            if admitted := self.held_copies.pop(cause, None):
                self._later_versions[admitted.input].remove(cause)
                copy = admitted.message
                self._by_id.get((copy.channel, copy.id or ""), {}).pop(copy.thread, 0)
        sender, position = sender_of(message), record.position
        self.by_sender.setdefault(sender, []).append(position)
        self._index(message, position)
        if "quote" in message.assumed:
            self.unclear_quotes.append(position)
        if not message.id:
            self.without_id.setdefault(sender, {})[position] = None
        if not message.id and not message.time:
            self.unmarked.setdefault((message.channel, message.thread), []).append(position)
            self.unmarked_by_sender.setdefault(sender, []).append(position)

    def _note_copy(self, copy: CopyNoticed, position: int) -> None:
        sender = sender_of(self.known(copy.input).first)
        self._later_versions.setdefault(copy.input, []).append(position)
        self._index(copy.message, copy.input, is_copy=True)
        if copy.doubt:
            self.held_copies[position] = copy
        if copy.message.id and copy.doubt != "edit":  # what looks like an edit may be the next post, with its own id
            self.without_id.setdefault(sender, {}).pop(copy.input, None)

    def _index(self, message: Message, position: int, *, is_copy: bool = False) -> None:
        if message.thread:
            self.threads.setdefault(account(message.thread), message.thread)
        if message.id:
            self._by_id.setdefault((message.channel, message.id), {})[message.thread] = position
            if message.channel != THREAD:
                self.private_ids.add(message.id)
        if message.time:
            same_minute = self.by_minute.setdefault((sender_of(message), minute_of(message.time)), [])
            if not is_copy or position not in same_minute:
                same_minute.append(position)

    def known(self, position: int) -> Known:
        positions = (position, *self._later_versions.get(position, ()))
        return Known(position, [self._history[each].event.message for each in positions])

    def all_known(self, positions: Iterable[int]) -> list[Known]:
        return [self.known(position) for position in positions]

    def position_of(self, channel: str, message_id: str) -> int | None:
        """Where several threads have a post with this id, it needs its thread's name before it: `tavern#5`."""
        found = self._by_id.get((channel, message_id), {})
        if not found and "#" in message_id:
            name, _, message_id = message_id.rpartition("#")
            in_any = self._by_id.get((channel, message_id), {})
            found = {thread: at for thread, at in in_any.items() if account(thread or MAIN) == account(name)}
        if len(found) > 1:
            choices = " or ".join(f'"{thread or MAIN}#{message_id}"' for thread in found)
            raise RefereeError(f"Several threads have a post #{message_id}. Say {choices}.")
        return next(iter(found.values()), None)

    def twin_of(self, message: Message) -> int | None:
        """An earlier message with no id that may be this very one, which has an id and no time to tell by."""
        if not message.id or message.time:
            return None
        earlier = self.all_known(sorted(self.without_id.get(sender_of(message), ())))
        same = (each.position for each in earlier if likeness.letters(each.first) == likeness.letters(message))
        return next((position for position in same if position not in self._voided), None)

    def judge_by_id(self, message: Message, *, again: bool = False) -> Judged:
        """The id may be only the post's number in its thread, and the GM may have named the wrong thread, or none."""
        positions = self._by_id.get((message.channel, message.id or ""), {})
        by_thread = {thread: self.known(position) for thread, position in positions.items()}
        known = by_thread.get(message.thread)
        moved = self._voided if again else ()  # void and fed again is how the GM mends a post's thread
        others = [each for each in by_thread.values() if each != known and each.position not in moved]
        if others:
            likeliest = max([known, *others] if known else others, key=lambda each: _sameness(message, each))
            sameness = _sameness(message, likeliest)
            if sameness == _SURELY:
                known = likeliest
            elif sameness == _PERHAPS and likeliest != known and not again and not message.deleted:
                return Judged(message, Verdict.DOUBTFUL, likeliest.position)
        if known is None:
            return Judged(message, Verdict.SEEN if message.deleted else Verdict.NEW, certain=message.deleted)
        return self._compare(message, known)

    def _compare(self, message: Message, known: Known) -> Judged:
        first, position = known.with_id(message.id), known.position
        if message.deleted:
            return Judged(message, Verdict.SEEN if position in self._deleted else Verdict.DELETED, position, True)
        # A renamed account keeps its posts' times, so another author at another time is another message.
        if account(message.author) != account(first.author) and (not message.time or message.time != first.time):
            if position in self._voided:
                return Judged(message, Verdict.NEW)
            raise RefereeError(
                f"#{message.id} from {message.author} has the id of an earlier message from {first.author}. "
                f"Use the forum's own ids, or none. If the earlier one is wrong, `referee void {position}`."
                + (" If this one is from another thread, name that with --in." if message.channel == THREAD else "")
            )
        if message.time and first.time and not _is_same_minute(message.time, first.time):
            return Judged(message, Verdict.NEW if position in self._voided else Verdict.REDATED, position)
        if _has_same_words(message, known):
            return Judged(message, Verdict.SEEN, position, certain=first is known.first)
        return Judged(message, Verdict.EDITED, position, certain=True)


def only_struck_out(before: Message, after: Message) -> bool:
    """Striking out one's own vote is customary, and is not flagged (V7)."""
    old, new = likeness.look(before), likeness.look(after)
    return len(old) == len(new) and all(
        now in ((char, style), (char, style | STRUCK)) for (char, style), now in zip(old, new, strict=True)
    )


def _sameness(message: Message, known: Known) -> int:
    """Whether this is the known post with its id, whichever thread each is said to be in."""
    first = known.with_id(message.id)
    if "/" in (message.id or "") or (message.url and message.url == first.url):
        return _SURELY  # such an id names its topic
    if account(message.author) != account(first.author):
        return _NOT
    if not (message.time and first.time):
        return _PERHAPS if _has_same_words(message, known) else _NOT
    if not _is_same_minute(message.time, first.time):
        return _NOT
    to_the_second = message.time == first.time and message.time.second
    return _SURELY if to_the_second or _has_same_words(message, known) else _PERHAPS


def _is_same_minute(one: datetime, other: datetime) -> bool:
    return abs(one - other) < timedelta(minutes=1)


def _has_same_words(message: Message, known: Known) -> bool:
    return any(likeness.is_same(message, old) for old in known.versions)
