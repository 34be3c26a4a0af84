"""Tells new messages from those already seen, so that feeding a file twice changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from referee.errors import RefereeError
from referee.game.acts import GmAdmittedInput, GmVoidedInput
from referee.game.inputs import MessageDeleted, MessageEdited, MessageReceived
from referee.log.record import Record
from referee.reading.markup import read_spans
from referee.reading.message import MAIN, THREAD, Message
from referee.reading.names import account, letters
from referee.reading.spans import QUOTED, STRUCK, text_of

_NOT, _PERHAPS, _SURELY = range(3)


class Verdict(StrEnum):
    NEW = "new"
    SEEN = "seen"
    EDITED = "edited"
    DELETED = "deleted"
    REDATED = "redated"  # its id is known with another time, and the first one stands
    DOUBTFUL = "doubtful"  # it may be an old message or a new one with the same words: only the GM can say


class Judged(NamedTuple):
    message: Message
    verdict: Verdict
    input: int | None = None  # the message that it edits or deletes


class _Known(NamedTuple):
    position: int
    versions: list[Message]


_Sender = tuple[str, str, str]  # channel, author and thread


class Keys:
    """A projection of the log: the key of every message in it."""

    def __init__(self) -> None:
        self.threads: dict[str, str] = {}  # each side thread's name as it is spelt, whatever its case
        self._by_id: dict[tuple[str, str], dict[str, _Known]] = {}  # and then by thread
        self._by_position: dict[int, _Known] = {}
        self._timed: Counter[tuple[object, ...]] = Counter()
        self._untimed: dict[_Sender, list[tuple[str, int]]] = defaultdict(list)  # text, position
        self._untimed_order: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        self._deleted: set[int] = set()
        self.private_ids: set[str] = set()
        self._voided: set[int] = set()
        self._without_id: dict[tuple[str, str, str], list[Record[Any]]] = defaultdict(list)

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
            case MessageDeleted(position):
                self._deleted.add(position)

    def _note_message(self, message: Message, record: Record[Any]) -> None:
        if message.thread:
            self.threads.setdefault(account(message.thread), message.thread)
        if message.id:
            known = self._by_position[record.position] = _Known(record.position, [message])
            self._by_id.setdefault((message.channel, message.id), {})[message.thread] = known
            if message.channel != THREAD:
                self.private_ids.add(message.id)
        else:
            self._without_id[*_sender(message), _letters(message)].append(record)
        if message.time:  # a post with an id may come again with none
            key = _timed_key(message)
            self._timed[key] += 1
            self._timed[key, message.thread] += 1
        elif not message.id:
            self._untimed[*_sender(message), message.thread].append((_words(message), record.position))
            self._untimed_order[message.channel, message.thread].append((account(message.author), _words(message)))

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
        """An earlier message with no id that may be this very one, though it stands at another time."""
        if not self._without_id or not (message.id or message.time):
            return None
        for record in self._without_id.get((*_sender(message), _letters(message)), ()):
            undated = record.event.message.time is None and (message.time is None or message.time < record.at)
            if record.position not in self._voided and (undated or (message.id and message.time is None)):
                return record.position
        return None

    def judge_without_ids(self, paste: Sequence[Message], phase_began: int, *, again: bool) -> dict[int, Verdict]:
        """A verdict on each message that has no id, by its index. These can only be judged as a whole.

        `phase_began` is the position at which the open phase did. `again` is the GM's word that
        messages with neither id nor time are new, and so are those known only from another thread.
        """
        verdicts = self._judge_untimed(paste, phase_began)
        if again:
            verdicts = dict.fromkeys(verdicts, Verdict.NEW)
        occurrences: Counter[tuple[object, ...]] = Counter()
        for index, message in enumerate(paste):
            if message.time and not message.id:
                key = _timed_key(message)
                occurrences[key] += 1
                known = self._timed[(key, message.thread) if again else key]
                verdicts[index] = Verdict.NEW if occurrences[key] > known else Verdict.SEEN
        return verdicts

    def judge_by_id(self, message: Message, *, again: bool = False) -> Judged:
        """The id may be only the post's number in its thread, and the GM may have named the wrong thread, or none."""
        by_thread = self._by_id.get((message.channel, message.id or ""), {})
        known = by_thread.get(message.thread)
        moved = self._voided if again else ()  # void and fed again is how the GM mends a post's thread
        others = [each for each in by_thread.values() if each is not known and each.position not in moved]
        if others:
            likeliest = max([known, *others] if known else others, key=lambda each: _likeness(message, each))
            likeness = _likeness(message, likeliest)
            if likeness == _SURELY:
                known = likeliest
            elif likeness == _PERHAPS and likeliest is not known and not again and not message.deleted:
                return Judged(message, Verdict.DOUBTFUL)
        if known is None:
            return Judged(message, Verdict.SEEN if message.deleted else Verdict.NEW)
        return self._compare(message, known)

    def _compare(self, message: Message, known: _Known) -> Judged:
        first = known.versions[0]
        if message.deleted:
            return Judged(message, Verdict.SEEN if known.position in self._deleted else Verdict.DELETED, known.position)
        # A renamed account keeps its posts' times, so another author at another time is another message.
        if account(message.author) != account(first.author) and (not message.time or message.time != first.time):
            if known.position in self._voided:
                return Judged(message, Verdict.NEW)
            raise RefereeError(
                f"#{message.id} from {message.author} has the id of an earlier message from {first.author}. "
                f"Use the forum's own ids, or none. If the earlier one is wrong, `referee void {known.position}`."
                + (" If this one is from another thread, name that with --in." if message.channel == THREAD else "")
            )
        if message.time and first.time and not _is_same_minute(message.time, first.time):
            return Judged(message, Verdict.NEW if known.position in self._voided else Verdict.REDATED)
        if _has_same_words(message, known):
            return Judged(message, Verdict.SEEN)
        return Judged(message, Verdict.EDITED, known.position)

    def _judge_untimed(self, paste: Sequence[Message], phase_began: int) -> dict[int, Verdict]:
        by_sender: dict[_Sender, list[int]] = defaultdict(list)
        by_place: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        for index, message in enumerate(paste):
            if not message.id and not message.time:
                by_sender[*_sender(message), message.thread].append(index)
                by_place[message.channel, message.thread].append((account(message.author), _words(message)))
        verdicts: dict[int, Verdict] = {}
        for (channel, author, thread), indexes in by_sender.items():
            before, now = self._untimed_order[channel, thread], by_place[channel, thread]
            # A file that the GM keeps adding to starts with everything that was fed before.
            grown = 1 < len(before) < len(now) and now[: len(before)] == before
            texts = [_words(paste[index]) for index in indexes]
            found = _repeats(texts, self._untimed[channel, author, thread], 0 if grown else phase_began)
            others = {"", *self.threads.values()} - {thread}
            elsewhere = {text for other in others for text, _ in self._untimed.get((channel, author, other), ())}
            for index, text, verdict in zip(indexes, texts, found, strict=True):
                verdicts[index] = Verdict.DOUBTFUL if verdict == Verdict.NEW and text in elsewhere else verdict
        return verdicts


def only_struck_out(before: Message, after: Message) -> bool:
    """Striking out one's own vote is customary, and is not flagged (V7)."""
    old, new = _look(before), _look(after)
    return len(old) == len(new) and all(
        now in ((char, style), (char, style | STRUCK)) for (char, style), now in zip(old, new, strict=True)
    )


def _repeats(texts: list[str], earlier: list[tuple[str, int]], phase_began: int) -> list[Verdict]:
    """Verdicts on one sender's texts, which have neither id nor time."""
    known = [text for text, _ in earlier]
    overlap = next(
        size for size in range(min(len(texts), len(known)), -1, -1) if texts[:size] == known[len(known) - size :]
    )
    # The same order on another night is most likely a new one, so it is never dropped as a duplicate.
    latest = Verdict.SEEN if earlier and earlier[-1][1] > phase_began else Verdict.DOUBTFUL
    if overlap:
        return [latest] * overlap + [Verdict.NEW] * (len(texts) - overlap)
    return [Verdict.DOUBTFUL if text in known else Verdict.NEW for text in texts]


def _likeness(message: Message, known: _Known) -> int:
    """Whether this is the known post with its id, whichever thread each is said to be in."""
    first = known.versions[0]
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


def _has_same_words(message: Message, known: _Known) -> bool:
    return any(message.text == old.text or _look(message) == _look(old) for old in known.versions)


def _sender(message: Message) -> tuple[str, str]:
    return message.channel, account(message.author)


def _words(message: Message) -> str:
    return " ".join(message.text.split())


def _letters(message: Message) -> str:
    return letters(text_of(read_spans(message.text, message.markup), QUOTED))


def _timed_key(message: Message) -> tuple[object, ...]:
    return *_sender(message), message.time, _words(message)


def _look(message: Message) -> tuple[tuple[str, int], ...]:
    """Each character and its style, so that the same post in another markup is the same post."""
    spans = read_spans(message.text, message.markup)
    return tuple((char, span.style) for span in spans for char in span.text if not char.isspace())
