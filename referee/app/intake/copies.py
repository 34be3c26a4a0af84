"""Knows a post again by its author and its minute, when one of its copies has no id.

A phone's rich text, its plain text and a saved page give one post with other markup, and only the page has its id.
Each known message can account for one message of a paste, so two that are pasted together are always two.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from datetime import datetime

from msgspec.structs import replace

from referee.app.read_model import ReadModel
from referee.game import decide, interpret, likeness
from referee.game.inputs import Doubt, MessageReceived
from referee.game.keys import Judged, Known, Sender, Verdict, minute_of, sender_of
from referee.game.outcomes import Outcome
from referee.reading.message import Message

_NEARBY = sorted(range(-10, 11), key=abs)  # minutes by which "5 minutes ago" can be out when it is pasted
_ZONES = [minutes for minutes in range(-14 * 60, 14 * 60 + 1, 30) if minutes]
_TELLING = 40  # letters: so many are not written twice by chance
_MOST_COMPARED = 20  # of one author's messages in one minute

Key = Callable[[Message], Hashable]


def judge(model: ReadModel, messages: Mapping[int, Message], *, again: bool) -> dict[int, Judged]:
    """Those that are copies, by their place in the paste. All that are given have a time, and no id that is known."""
    pairing = _Pairing(model, messages, any_thread=not again)
    for key in (likeness.text, likeness.look, likeness.letters):
        pairing.pair(key, [0])
    pairing.pair(likeness.letters, [-1, 1], _is_rough)
    pairing.pair_edits()
    pairing.pair(likeness.letters, _NEARBY, _is_rough, doubt="time")
    # Long words that are hours out show that a zone was wrong. It was then as wrong for the rest of the paste.
    shifts = pairing.pair(likeness.letters, _ZONES, _is_telling, doubt="time")
    pairing.pair(likeness.letters, sorted(shifts), doubt="time")
    pairing.pair_undated()
    return pairing.judged


class _Pairing:
    def __init__(self, model: ReadModel, messages: Mapping[int, Message], *, any_thread: bool) -> None:
        self.judged: dict[int, Judged] = {}
        self._model = model
        self._keys = model.keys
        self._any_thread = any_thread
        self._left = {index: each for index, each in messages.items() if self._could_be_known(each)}
        self._taken: set[int] = set()

    def pair(
        self, key: Key, shifts: list[int], only: Callable[[Message, Message], bool] | None = None, doubt: Doubt = ""
    ) -> set[int]:
        """With a known message that has the same key, so many minutes away. Gives the shifts that it found."""
        by_key: dict[tuple[Sender, int], dict[Hashable, list[Known]]] = {}
        found = set()
        for index, message in list(self._left.items()):
            for shift, minute in self._minutes(message, shifts):
                if minute not in by_key:
                    by_key[minute] = _grouped(self._keys.all_known(self._keys.by_minute[minute]), key)
                same = by_key[minute].get(key(message), [])
                free = (each for each in self._free(message, same, shift) if not only or only(message, each.first))
                if known := next((each for each in free if not (doubt and self._is_void(each))), None):
                    same.remove(known)
                    self._take(index, known, doubt)
                    found.add(shift)
                    break
        return found

    def pair_edits(self) -> None:
        for index, message in list(self._left.items()):
            for _, minute in self._minutes(message, [0]):
                free = self._free(message, self._keys.all_known(self._keys.by_minute[minute][-_MOST_COMPARED:]))
                if known := next((each for each in free if _could_be_edit(each, message)), None):
                    self._take(index, known)

    def pair_undated(self) -> None:
        """With one that was handed in with no time, later in the same phase. The latest post is the likeliest."""
        history = self._model.history
        undated: dict[Sender, dict[Hashable, list[Known]]] = {}
        overtaken: dict[Sender, datetime] = {}
        for index, message in sorted(self._left.items(), key=lambda item: (_time(item[1]), item[0]), reverse=True):
            sender = sender_of(message)
            if sender not in undated:
                undated[sender] = _grouped(reversed(self._undated(sender)), likeness.letters)
            if not undated[sender]:
                continue
            free = self._free(message, undated[sender].get(likeness.letters(message), []))
            if found := next((each for each in free if self._came_after(each, _time(message))), None):
                # It counts as of when it was handed in, so it would wrongly outlast what its author wrote next.
                misplaced = sender in overtaken and overtaken[sender] < history[found.position].at
                self._take(index, found, "void" if self._is_void(found) else "time" if misplaced else "")
            elif not self._is_talk(message):
                overtaken[sender] = _time(message)

    def _undated(self, sender: Sender) -> list[Known]:
        without_id = self._keys.without_id.get(sender, {})
        known = self._keys.all_known(self._keys.unmarked_by_sender.get(sender, ()))
        return [each for each in known if each.position in without_id and not each.has_time]

    def _could_be_known(self, message: Message) -> bool:
        return bool((self._keys.without_id if message.id else self._keys.by_sender).get(sender_of(message)))

    def _minutes(self, message: Message, shifts: list[int]) -> Iterator[tuple[int, tuple[Sender, int]]]:
        sender, minute, known = sender_of(message), minute_of(_time(message)), self._keys.by_minute
        return ((shift, (sender, minute + shift)) for shift in shifts if (sender, minute + shift) in known)

    def _free(self, message: Message, candidates: Iterable[Known], shift: int = 0) -> Iterator[Known]:
        """Those that nothing shows to be another message: not an id, a thread, or the second of their time."""
        without_id, second = self._keys.without_id.get(sender_of(message), {}), _time(message).second
        for known in candidates:
            if known.position in self._taken or (message.id and known.position not in without_id):
                continue
            if second and known.first.time and known.first.time.second not in (0, second) and not shift:
                continue
            if self._any_thread or known.first.thread == message.thread:
                yield known

    def _take(self, index: int, known: Known, doubt: Doubt = "") -> None:
        message = self._left.pop(index)
        self._taken.add(known.position)
        if doubt and not self._outcomes(known, message):
            doubt = ""  # mere talk changes nothing, wherever it stands
        doubt = doubt or self._difference(known, message)
        verdict = {"": Verdict.SEEN, "time": Verdict.REDATED, "void": Verdict.DOUBTFUL}.get(doubt, Verdict.EDITED)
        self.judged[index] = Judged(message, verdict, known.position, doubt=doubt)

    def _difference(self, known: Known, copy: Message) -> Doubt:
        """What the GM must judge, if the copy has anything new to tell."""
        first = known.first
        # An id that came with a likely edit must be held too, or it would be taken for the first message's own.
        if any(likeness.is_same(copy, each) for each in ([first] if copy.id else known.versions)):
            return ""
        if likeness.letters(first) == likeness.letters(copy) or _is_same_but_for_a_quote(first, copy):
            if known.position in self._model.history.rulings or _is_poorer(copy, first):
                return ""
            return "" if self._reads_the_same(known, copy) else "style"
        cut_short = likeness.goes_on_from(first, copy) or likeness.goes_on_from(copy, first)
        return "" if cut_short and self._reads_the_same(known, copy) else "edit"

    def _reads_the_same(self, known: Known, copy: Message) -> bool:
        return self._outcomes(known, known.first) == self._outcomes(known, copy)

    def _outcomes(self, known: Known, copy: Message) -> list[Outcome]:
        """What the rules would have made of the known message, had it come with this copy's text."""
        history, position = self._model.history, known.position
        step = history.step_of(position)
        state = history.state_before(step) if step else history.state_after(history.places[position])
        given = MessageReceived(replace(known.first, text=copy.text, markup=copy.markup, assumed=copy.assumed))
        turn = history.turn(state, history[position].at, len(history.records) + 1)
        decide.decide(turn, position, given, interpret.read(history.rules, state, given))
        return [fact.event for fact in turn.facts[1:]]

    def _is_talk(self, message: Message) -> bool:
        return not interpret.read(self._model.rules, self._model.state, MessageReceived(message)).play

    def _is_void(self, known: Known) -> bool:
        return known.position in self._model.history.voided

    def _came_after(self, known: Known, time: datetime) -> bool:
        history = self._model.history
        at = history[known.position].at
        return time <= at and not any(time <= opener.reach.at < at for opener in history.openers[1:])


def _grouped(known: Iterable[Known], key: Key) -> dict[Hashable, list[Known]]:
    groups = defaultdict(list)
    for each in known:
        groups[key(each.first)].append(each)
    return groups


def _time(message: Message) -> datetime:
    assert message.time
    return message.time


def _is_rough(one: Message, other: Message) -> bool:
    return "minute" in (*one.assumed, *other.assumed)


def _is_telling(one: Message, other: Message) -> bool:
    return "zone" in (*one.assumed, *other.assumed) and len(likeness.letters(one)) >= _TELLING


def _could_be_edit(known: Known, copy: Message) -> bool:
    first = known.first
    if first.time and first.time != copy.time and not (first.id or copy.id):
        return False  # both were typed to the second, one of them on the very minute
    return _is_same_but_for_a_quote(first, copy) or any(likeness.could_be_edit(each, copy) for each in known.versions)


def _is_same_but_for_a_quote(one: Message, other: Message) -> bool:
    return likeness.ends_its_quote(one, other) or likeness.ends_its_quote(other, one)


def _is_poorer(copy: Message, first: Message) -> bool:
    """Whether it differs only by what copying takes from a post."""
    lost_styles = (first.id and not copy.id) or likeness.is_plain(copy)
    return "quote" in copy.assumed or (bool(lost_styles) and likeness.ink(copy) == likeness.ink(first))
