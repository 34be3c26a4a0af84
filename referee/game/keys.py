"""Tells new messages from those already seen, so that feeding a file twice changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from referee.errors import RefereeError
from referee.game.acts import GmAdmittedInput, GmVoidedInput
from referee.game.inputs import MessageDeleted, MessageEdited, MessageReceived
from referee.game.outcomes import PhaseOpened
from referee.log.record import Record
from referee.reading.markup import read_spans
from referee.reading.message import THREAD, Message
from referee.reading.names import account, letters
from referee.reading.spans import QUOTED, STRUCK, text_of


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


class Keys:
    """A projection of the log: the key of every message in it."""

    def __init__(self) -> None:
        self._by_id: dict[tuple[str, str], _Known] = {}
        self._timed: Counter[tuple[object, ...]] = Counter()
        self._untimed: dict[tuple[str, str], list[tuple[str, int]]] = defaultdict(list)  # text, position
        self._untimed_order: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._deleted: set[int] = set()
        self.private_ids: set[str] = set()
        self._voided: set[int] = set()
        self._without_id: dict[tuple[str, str, str], list[Record[Any]]] = defaultdict(list)

    def note(self, record: Record[Any]) -> None:
        if isinstance(record.event, MessageReceived) and not record.event.message.id:
            self._without_id[*_sender(record.event.message), _letters(record.event.message)].append(record)
        match record.event:
            case GmVoidedInput(position):
                self._voided.add(position)
            case GmAdmittedInput(position):
                self._voided.discard(position)
            case MessageReceived(message) if message.id:
                self._by_id[message.channel, message.id] = _Known(record.position, [message])
                if message.channel != THREAD:
                    self.private_ids.add(message.id)
                if message.time:
                    self._timed[_timed_key(message)] += 1  # the same post may come again with no id
            case MessageReceived(message) if message.time:
                self._timed[_timed_key(message)] += 1
            case MessageReceived(message):
                self._untimed[_sender(message)].append((_words(message), record.position))
                self._untimed_order[message.channel].append((account(message.author), _words(message)))
            case MessageEdited(_, message):
                self._by_id[message.channel, message.id or ""].versions.append(message)
            case MessageDeleted(position):
                self._deleted.add(position)

    def position_of(self, channel: str, message_id: str) -> int | None:
        known = self._by_id.get((channel, message_id))
        return known.position if known else None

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
        messages with neither id nor time are new.
        """
        verdicts = self._judge_untimed(paste, phase_began)
        if again:
            verdicts = dict.fromkeys(verdicts, Verdict.NEW)
        occurrences: Counter[tuple[object, ...]] = Counter()
        for index, message in enumerate(paste):
            if message.time and not message.id:
                key = _timed_key(message)
                occurrences[key] += 1
                verdicts[index] = Verdict.NEW if occurrences[key] > self._timed[key] else Verdict.SEEN
        return verdicts

    def judge_by_id(self, message: Message) -> Judged:
        known = self._by_id.get((message.channel, message.id or ""))
        if known is None:
            return Judged(message, Verdict.SEEN if message.deleted else Verdict.NEW)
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
            )
        if message.time and first.time and abs(message.time - first.time) >= timedelta(minutes=1):
            return Judged(message, Verdict.NEW if known.position in self._voided else Verdict.REDATED)
        if any(message.text == old.text or _look(message) == _look(old) for old in known.versions):
            return Judged(message, Verdict.SEEN)
        return Judged(message, Verdict.EDITED, known.position)

    def _judge_untimed(self, paste: Sequence[Message], phase_began: int) -> dict[int, Verdict]:
        by_sender: dict[tuple[str, str], list[int]] = defaultdict(list)
        by_channel: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for index, message in enumerate(paste):
            if not message.id and not message.time:
                by_sender[_sender(message)].append(index)
                by_channel[message.channel].append((account(message.author), _words(message)))
        verdicts: dict[int, Verdict] = {}
        for sender, indexes in by_sender.items():
            before = self._untimed_order[sender[0]]
            # A file that the GM keeps adding to starts with everything that was fed before.
            grown = 1 < len(before) < len(by_channel[sender[0]]) and by_channel[sender[0]][: len(before)] == before
            texts = [_words(paste[index]) for index in indexes]
            found = _repeats(texts, self._untimed[sender], 0 if grown else phase_began)
            verdicts.update(zip(indexes, found, strict=True))
        return verdicts


def only_struck_out(before: Message, after: Message) -> bool:
    """Striking out one's own vote is customary, and is not flagged (V7)."""
    old, new = _look(before), _look(after)
    return len(old) == len(new) and all(
        now in ((char, style), (char, style | STRUCK)) for (char, style), now in zip(old, new, strict=True)
    )


def phase_began(standing: Sequence[Record[Any]]) -> int:
    return next((record.position for record in reversed(standing) if isinstance(record.event, PhaseOpened)), 0)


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
