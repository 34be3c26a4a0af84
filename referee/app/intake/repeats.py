"""Judges messages that have neither an id nor a time, by their words and their order alone."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise

from referee.app.read_model import ReadModel
from referee.game import likeness
from referee.game.keys import Judged, Known, Sender, Verdict, sender_of
from referee.game.outcomes import PhaseOpened
from referee.reading.message import Message


def judge(model: ReadModel, messages: Mapping[int, Message]) -> dict[int, Judged]:
    """Those that repeat a known message, by their place in the paste. One may be new all the same."""
    by_place: dict[tuple[str, str], dict[int, Message]] = defaultdict(dict)
    for index, message in messages.items():
        by_place[message.channel, message.thread][index] = message
    return {index: each for paste in by_place.values() for index, each in _Repeats(model, paste).judged()}


class _Repeats:
    """The messages of one paste that are from one thread, or from the inbox."""

    def __init__(self, model: ReadModel, paste: Mapping[int, Message]) -> None:
        self._model = model
        self._paste = paste
        some = next(iter(paste.values()))
        self._thread = some.thread
        unmarked = model.keys.unmarked.get((some.channel, some.thread), ()) if len(paste) > 1 else ()  # for their order
        before = [_key(each.first) for each in model.keys.all_known(unmarked)]
        now = [_key(each) for each in paste.values()]
        # A file that the GM keeps adding to starts with everything that was fed before.
        grown = 1 < len(before) < len(now) and now[: len(before)] == before
        self._fresh_after = 0 if grown else model.history.phase_began
        # Two messages that come again in their old order are an old paste, and not two players repeating themselves.
        old_pairs = set(pairwise(before))
        self._in_old_order = {key for pair in pairwise(now) if pair in old_pairs for key in pair}

    def judged(self) -> Iterator[tuple[int, Judged]]:
        by_sender = defaultdict(list)
        for index, message in self._paste.items():
            by_sender[sender_of(message)].append(index)
        for sender, indexes in by_sender.items():
            messages = [self._paste[index] for index in indexes]
            for index, known, verdict in zip(indexes, *self._matched(sender, messages), strict=True):
                message = self._paste[index]
                if known is None:
                    continue
                if verdict == Verdict.DOUBTFUL and index == indexes[-1] and self._is_sent_anew(message, known):
                    verdict = Verdict.NEW
                yield index, Judged(message, verdict, known.position)

    def _matched(self, sender: Sender, messages: list[Message]) -> tuple[list[Known | None], list[Verdict]]:
        """For each of one sender's messages, the one that it repeats, and the verdict if it does."""
        keys, size = self._model.keys, len(messages)
        unmarked = map(keys.known, reversed(keys.unmarked_by_sender.get(sender, ())))
        here = _last(size, (each for each in unmarked if each.first.thread == self._thread))
        of_late = (each for each in reversed(keys.by_sender.get(sender, ())) if self._is_recent(each))
        recent = _last(size, filter(_is_marked, map(keys.known, of_late)))
        for series in (here, recent):
            if overlap := _overlap(messages, series):
                # The same words in another phase are never dropped as a plain duplicate.
                last = series[-1].position
                is_latest = series is here or last == keys.by_sender[sender][-1]
                is_fresh = last > self._fresh_after if series is here else not self._phases_since(last)
                rest: list[Known | None] = [None] * (size - overlap)
                return [*series[-overlap:], *rest], [
                    Verdict.SEEN if is_latest and is_fresh else Verdict.DOUBTFUL
                ] * size
        return [self._with_same_words(each) for each in messages], [Verdict.DOUBTFUL] * size

    def _with_same_words(self, message: Message) -> Known | None:
        for known in map(self._model.keys.known, reversed(self._model.word_index.perhaps_like(message))):
            if _key(known.first) == _key(message) and (not _is_marked(known) or self._is_recent(known.position)):
                return known if _repeats(message, known) else None
        return None

    def _is_sent_anew(self, message: Message, known: Known) -> bool:
        """As last night's order is sent again tonight, by a player who has sent nothing else yet."""
        history = self._model.history
        since, latest = self._phases_since(known.position), self._model.keys.by_sender[sender_of(message)][-1]
        if since < 2 or not self._phases_since(latest) or _key(message) in self._in_old_order:
            return False
        opened = (record.event for record in reversed(history.outcomes_of(history.openers[-1 - since])))
        then = next((event.kind for event in opened if isinstance(event, PhaseOpened)), None)
        return then == self._model.state.phase.kind and known.first.thread == message.thread

    def _is_recent(self, position: int) -> bool:
        """A message with an id or a time, from long ago, is not likely to be typed in now."""
        return self._phases_since(position) < 2

    def _phases_since(self, position: int) -> int:
        history = self._model.history
        began = bisect_left(history.openers, history.places[position], key=lambda step: step.reach)
        return len(history.openers) - max(began, 1) if history.openers else 0


def _is_marked(known: Known) -> bool:
    return bool(known.first.id or known.first.time)


def _last(size: int, latest_first: Iterator[Known]) -> list[Known]:
    return list(islice(latest_first, size))[::-1]


def _overlap(messages: list[Message], earlier: list[Known]) -> int:
    """How many of the first messages repeat the last of the earlier ones."""
    sizes = range(min(len(messages), len(earlier)), 0, -1)
    return next((size for size in sizes if all(_repeats(messages[at], earlier[at - size]) for at in range(size))), 0)


def _repeats(message: Message, known: Known) -> bool:
    """The same words with less markup are a plainer copy. With more, the player has posted again to mend it."""
    first = known.first
    if message.text == first.text:
        return True
    if not likeness.ink(message) or likeness.ink(message) != likeness.ink(first):
        return False
    return likeness.is_plain(message) or likeness.look(message) == likeness.look(first)


def _key(message: Message) -> tuple[object, str]:
    return sender_of(message), likeness.ink(message)
