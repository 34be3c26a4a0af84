"""Runs the rules again on what the players and the GM wrote, in step with the log, and compares."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from referee.app.outbox import postscripts, rewording
from referee.app.outbox.deadlines import in_words
from referee.app.outbox.drafts import Draft, body_of, drafts_of, readdressed, says_the_same
from referee.app.read_model import ReadModel
from referee.app.rulesets import ruleset
from referee.audit.earlier_edition import SETTLED, LoggedReader, ReadDifferently, read_differently
from referee.audit.fault import Fault
from referee.audit.files import folded, lay_out
from referee.audit.integrity import OPENERS
from referee.audit.wording import shortened
from referee.errors import RefereeError
from referee.game.acts import GmChangedSettings, GmRuledOnMessage
from referee.game.edition import EDITION
from referee.game.history import History
from referee.game.inputs import GameCreated
from referee.game.outbox import Address, LetterKept, LetterQueued, LetterRedated, LetterRevised, PostscriptSet
from referee.game.outcomes import InputDecided, Rewound, RulingOrdered, SeatHandedOver
from referee.game.settle import settle
from referee.log.record import Record, StoredRecord

_COMPARED = ("event", "audience", "causes", "rule", "at")
_ABSENT: Any = msgspec.Raw(b"nothing")


class Misworded(NamedTuple):
    """A letter that is not what the templates make of its step."""

    event: int  # the letter, or the step if it has none
    to: Address
    logged: str | None  # None if it was never written
    due: str | None  # None if nothing called for it


class _Mismatch(Exception):
    def __init__(self, position: int, what: str) -> None:
        self.fault = Fault(position, what)


class _CheckedHistory(History):
    """Whatever the rules write must be what the log has next. The log's own record is then taken."""

    def __init__(self, entries: Sequence[StoredRecord]) -> None:
        super().__init__(ruleset(entries[0].record.event.settings.ruleset), entries[: len(OPENERS)])
        self._entries = entries

    def append(self, made: Record[Any]) -> Record[Any]:
        if made.position > len(self._entries):
            raise _Mismatch(made.position, f"the log ends, and the rules call for {made.topic} next")
        entry = self._entries[made.position - 1]
        if self.edition < EDITION and isinstance(made.event, InputDecided) and entry.record.topic == made.topic:
            made = replace(made, event=replace(made.event, meaning=entry.record.event.meaning))
        if what := _mismatch(entry.record, made):
            raise _Mismatch(made.position, what)
        self.take([entry])
        return entry.record


class Rerun:
    """`fault` is the first event that the rules would not have written."""

    def __init__(self, entries: Sequence[StoredRecord], templates: Path | None) -> None:
        self._entries = entries
        self._created: GameCreated = entries[0].record.event
        self._history = _CheckedHistory(entries)
        self._earlier_reader = LoggedReader(self._history, [entry.record for entry in entries])
        self._model = lay_out(self._history, entries[0], templates)
        self._drafts: dict[tuple[int, Address], Draft] = {}
        self._bodies: dict[str, str] = {}  # of the letters that report a step, by reference
        self._reached = 1
        self.fault: Fault | None = None
        self.letters: list[Misworded] = []
        self.readings: dict[int, ReadDifferently] = {}  # by input
        _ = self._model.templates  # a mistake in the auditor's own templates is no fault of the log
        try:
            self._check_definitions()
            self._walk()
        except _Mismatch as mismatch:
            self.fault = mismatch.fault
        except Exception as error:  # a forged log can hand the rules anything at all
            self.fault = Fault(self._reached, f"the rules cannot take it in ({type(error).__name__}: {error})")

    def model(self) -> ReadModel:
        """The log as far as it has been run, with referee's own templates."""
        return folded(self._history, self._entries[0])

    def _check_definitions(self) -> None:
        settings = self._created.settings
        _ = self._history.state, settings.zone
        if found := _difference(*self._history.rules.definitions_of(settings, self._created.rules_version), "setup"):
            raise _Mismatch(1, f"its definitions are not the ruleset's: {found}")

    def _check_changed_definitions(self, record: Record[GmChangedSettings]) -> None:
        """The ruleset may have had a new version between the game's creation and the change."""
        rules, settings, first = self._history.rules, record.event.settings, self._created.rules_version
        _ = settings.zone
        versions = range(first, max(first, rules.version) + 1)
        found = [_difference(*rules.definitions_of(settings, version), "setup") for version in versions]
        if all(found):
            raise _Mismatch(record.position, f"its definitions are not the ruleset's: {found[0]}")

    def _walk(self) -> None:
        history = self._history
        while (done := len(history.records)) < len(self._entries):
            entry = self._entries[done]
            record, self._reached = entry.record, done + 1
            decided = isinstance(record.event, SETTLED)
            if decided or self._must_be_settled(record):
                self._settle(record)
            if len(history.records) > done:
                continue
            if decided:
                raise _Mismatch(record.position, f"nothing calls for this {record.topic}")
            if isinstance(record.event, GmChangedSettings):
                self._check_changed_definitions(record)
            history.take([entry])
            self._read_letter(record)
        self.letters += (Misworded(step, to, None, "") for step, to in self._drafts)
        self._settle(history.records[-1])

    def _must_be_settled(self, record: Record[Any]) -> bool:
        """No commit ends, and no step is reported, while an outcome is still due."""
        reports = isinstance(record.event, LetterQueued) and record.event.step is not None
        return reports or record.recorded != self._history.records[-1].recorded

    def _settle(self, upcoming: Record[Any]) -> None:
        history = self._history
        state = history.state
        for records in settle(history, upcoming.recorded, self._earlier_reader if history.edition < EDITION else None):
            if reading := read_differently(history, state, records):
                self.readings.setdefault(reading.input, reading)
            if isinstance(records[0].event, Rewound):
                self._drop_drafts(records[0])
            self._drafts |= {(draft.step, draft.to): draft for draft in drafts_of(self._model, records)}
            self._reached, state = records[-1].position + 1, history.state
            if self._is_corrected_at_once(records):
                return

    def _is_corrected_at_once(self, step: Sequence[Record[Any]]) -> bool:
        """Whether the step orders a ruling that the log has next, ahead of whatever else is due."""
        ordered = [(each.event.input, step[0].event.input) for each in step if isinstance(each.event, RulingOrdered)]
        if not ordered or step[-1].position == len(self._entries):
            return False
        following = self._entries[step[-1].position].record
        return isinstance(following.event, GmRuledOnMessage) and following.causes in ordered

    def _drop_drafts(self, rewind: Record[Rewound]) -> None:
        """A step that is undone in its own commit needs no letter."""
        undone = takewhile(lambda key: key[0] >= rewind.event.to, reversed(self._drafts))
        for key in [key for key in undone if self._history[key[0]].recorded == rewind.recorded]:
            del self._drafts[key]

    def _check_redating(self, record: Record[LetterRedated]) -> None:
        """It may change the deadline that the letter names, and no other word."""
        event, letter = record.event, self._model.outbox.letters[record.event.reference]
        earlier = [each.event for each in self._history.every(LetterRedated) if each.event.reference == event.reference]
        named = {in_words(self._model, each.promised) for each in (letter.queued, *earlier) if each.promised}
        if event.old not in named or event.new != in_words(self._model, event.promised):
            self.letters.append(Misworded(record.position, letter.to, letter.body, letter.queued.body))

    def _read_letter(self, record: Record[Any]) -> None:
        letters = self._model.outbox.letters  # catching up fails here if the event names no letter
        if isinstance(record.event, PostscriptSet):
            letter = letters[record.event.reference]
            if (due := postscripts.due(self._model, letter)) != record.event.text:
                self.letters.append(Misworded(record.position, letter.to, record.event.text, due))
        if isinstance(record.event, LetterRedated):
            self._check_redating(record)
        if not isinstance(record.event, LetterQueued | LetterKept | LetterRevised):
            return
        letter = letters[record.event.reference]
        if isinstance(letter.to, int):
            _ = self._model.state.seats[letter.to]  # and this fails if the letter is to no seat
        if letter.step is None:
            return
        before, self._bodies[letter.reference] = self._bodies.get(letter.reference, ""), letter.queued.body
        if isinstance(record.event, LetterRevised):
            due = rewording.due(self._model, letter)
            if letter.queued.body not in (due, readdressed(self._model, before)):
                self.letters.append(Misworded(record.position, letter.to, letter.queued.body, due))
            return
        draft, logged = self._drafts.pop((letter.step, letter.to), None), letter.queued.body
        try:
            if draft is None:
                self.letters.append(Misworded(record.position, letter.to, logged, None))
            elif not says_the_same(self._model, draft, letter, copies=_is_handover(draft)):
                self.letters.append(
                    Misworded(record.position, letter.to, logged, body_of(self._model, draft, letter.written))
                )
        except RefereeError as error:
            self.letters.append(Misworded(record.position, letter.to, logged, str(error)))


def _is_handover(draft: Draft) -> bool:
    """A replacement's letter goes on with copies of earlier ones."""
    return any(isinstance(event, SeatHandedOver) for event in draft.seen)


def _mismatch(logged: Record[Any], made: Record[Any]) -> str | None:
    if logged.topic != made.topic:
        return f"the log has {logged.topic} where the rules give {made.topic}"
    if all(getattr(logged, field) == getattr(made, field) for field in _COMPARED):
        return None
    one, other = ({field: msgspec.to_builtins(getattr(each, field)) for field in _COMPARED} for each in (logged, made))
    return f"this {logged.topic} is not what the rules give: {_difference(one, other, '')}"


def _difference(logged: Any, due: Any, path: str) -> str | None:
    """The first place at which two pieces of plain data part."""
    if logged == due:
        return None
    if isinstance(logged, dict) and isinstance(due, dict):
        keys = dict.fromkeys([*due, *logged])
        found = (_difference(logged.get(key, _ABSENT), due.get(key, _ABSENT), f"{path}.{key}") for key in keys)
        return next(filter(None, found), None)
    return f"{path.removeprefix('.').removeprefix('event.')} is {_short(logged)}, and should be {_short(due)}"


def _short(value: Any) -> str:
    return shortened(msgspec.json.encode(value).decode(), 80)
