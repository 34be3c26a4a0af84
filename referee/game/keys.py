"""Finds the messages that a game already has, by id, by author and minute, or by their order."""

from collections import defaultdict
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from referee.errors import RefereeError
from referee.game import likeness
from referee.game.acts import GmAdmittedInput, GmVoidedInput
from referee.game.inputs import CopyNoticed, Doubt, MessageDeleted, MessageEdited, MessageReceived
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


class Keys:
    """A projection of the log: the keys of every message in it."""

    def __init__(self) -> None:
        self.threads: dict[str, str] = {}  # each side thread's name as it is spelt, whatever its case
        self.private_ids: set[str] = set()
        self.by_sender: dict[Sender, list[Known]] = defaultdict(list)
        self.by_minute: dict[tuple[Sender, int], list[Known]] = defaultdict(list)
        self.without_id: dict[Sender, dict[int, Known]] = defaultdict(dict)  # by position, until a copy brings one
        self.unmarked: dict[tuple[str, str], list[Known]] = defaultdict(list)  # no id or time; by channel and thread
        self.held_copies: dict[int, CopyNoticed] = {}  # by position: those in doubt that the GM has not admitted
        self.unclear_quotes: list[int] = []  # the messages in which the end of a quote could not be found
        self._by_id: dict[tuple[str, str], dict[str, Known]] = {}  # and then by thread
        self._by_position: dict[int, Known] = {}
        self._deleted: set[int] = set()
        self._voided: set[int] = set()

    def note(self, record: Record[Any]) -> None:
        match record.event:
            case GmVoidedInput(position):
                self._voided.add(position)
            case GmAdmittedInput(position):
                self._voided.discard(position)
            case MessageReceived(message):
                self._note_message(message, record)
            case MessageEdited(position, message):
                self._by_position[position].versions.append(message)
            case CopyNoticed():
                self._note_copy(record.event, record.position)
            case MessageDeleted(position):
                self._deleted.add(position)

    def _note_message(self, message: Message, record: Record[Any]) -> None:
        for admitted in filter(None, (self.held_copies.pop(cause, None) for cause in record.causes)):
            self._by_position[admitted.input].versions.remove(admitted.message)
            self._by_id.get((admitted.message.channel, admitted.message.id or ""), {}).pop(admitted.message.thread, 0)
        known = self._by_position[record.position] = Known(record.position, [message])
        self.by_sender[sender_of(message)].append(known)
        self._index(message, known)
        if "quote" in message.assumed:
            self.unclear_quotes.append(known.position)
        if not message.id:
            self.without_id[sender_of(message)][known.position] = known
        if not message.id and not message.time:
            self.unmarked[message.channel, message.thread].append(known)

    def _note_copy(self, copy: CopyNoticed, position: int) -> None:
        known = self._by_position[copy.input]
        known.versions.append(copy.message)
        self._index(copy.message, known)
        if copy.doubt:
            self.held_copies[position] = copy
        if copy.message.id and copy.doubt != "edit":  # what looks like an edit may be the next post, with its own id
            self.without_id[sender_of(known.first)].pop(known.position, None)

    def _index(self, message: Message, known: Known) -> None:
        if message.thread:
            self.threads.setdefault(account(message.thread), message.thread)
        if message.id:
            self._by_id.setdefault((message.channel, message.id), {})[message.thread] = known
            if message.channel != THREAD:
                self.private_ids.add(message.id)
        if message.time:
            same_minute = self.by_minute[sender_of(message), minute_of(message.time)]
            if message is known.first or known not in same_minute:
                same_minute.append(known)

    def known(self, position: int) -> Known:
        return self._by_position[position]

    def position_of(self, channel: str, message_id: str) -> int | None:
        """Where several threads have a post with this id, it needs its thread's name before it: `tavern#5`."""
        found = self._by_id.get((channel, message_id), {})
        if not found and "#" in message_id:
            name, _, message_id = message_id.rpartition("#")
            in_any = self._by_id.get((channel, message_id), {})
            found = {thread: known for thread, known in in_any.items() if account(thread or MAIN) == account(name)}
        if len(found) > 1:
            choices = " or ".join(f'"{thread or MAIN}#{message_id}"' for thread in found)
            raise RefereeError(f"Several threads have a post #{message_id}. Say {choices}.")
        return next((known.position for known in found.values()), None)

    def twin_of(self, message: Message) -> int | None:
        """An earlier message with no id that may be this very one, which has an id and no time to tell by."""
        if not message.id or message.time:
            return None
        earlier = self.without_id.get(sender_of(message), {}).values()
        same = (each.position for each in earlier if likeness.letters(each.first) == likeness.letters(message))
        return next((position for position in same if position not in self._voided), None)

    def judge_by_id(self, message: Message, *, again: bool = False) -> Judged:
        """The id may be only the post's number in its thread, and the GM may have named the wrong thread, or none."""
        by_thread = self._by_id.get((message.channel, message.id or ""), {})
        known = by_thread.get(message.thread)
        moved = self._voided if again else ()  # void and fed again is how the GM mends a post's thread
        others = [each for each in by_thread.values() if each is not known and each.position not in moved]
        if others:
            likeliest = max([known, *others] if known else others, key=lambda each: _sameness(message, each))
            sameness = _sameness(message, likeliest)
            if sameness == _SURELY:
                known = likeliest
            elif sameness == _PERHAPS and likeliest is not known and not again and not message.deleted:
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
