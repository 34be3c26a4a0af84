"""Runs the rules again on what the players and the GM wrote, in step with the log, and compares."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from referee.app.drafts import Draft, body_of, drafts_of
from referee.app.rulesets import ruleset
from referee.audit.fault import Fault
from referee.audit.files import lay_out
from referee.audit.seals import OPENERS
from referee.audit.wording import shortened
from referee.errors import RefereeError
from referee.game.history import History
from referee.game.inputs import GameCreated
from referee.game.outbox import Address, LetterKept, LetterQueued, LetterRevised
from referee.game.outcomes import Outcome, Rewound, SeatHandedOver
from referee.game.settle import settle
from referee.log.record import Entry, Record

_COMPARED = ("event", "audience", "causes", "rule", "at")
_ABSENT: Any = msgspec.Raw(b"nothing")


class Misworded(NamedTuple):
    """A letter that is not what the templates make of its step."""

    event: int  # the letter, or the step if it has none
    to: Address
    logged: str | None  # None if it was never written
    due: str | None  # None if nothing called for it


class Rerun:
    """`fault` is the first event that the rules would not have written."""

    def __init__(self, entries: Sequence[Entry], templates: Path | None) -> None:
        self._entries = entries
        self._created: GameCreated = entries[0].record.event
        self._history = History(ruleset(self._created.settings.ruleset), entries[: len(OPENERS)])
        self._desk = lay_out(self._history, entries[0], templates)
        self._drafts: dict[tuple[int, Address], Draft] = {}
        self._reached = 1
        self.letters: list[Misworded] = []
        _ = self._desk.shelf  # a mistake in the auditor's own templates is no fault of the log
        try:
            self.fault = self._bad_definitions() or self._walk()
        except Exception as error:  # a forged log can hand the rules anything at all
            self.fault = Fault(self._reached, f"the rules cannot take it in ({type(error).__name__}: {error})")

    def _bad_definitions(self) -> Fault | None:
        settings = self._created.settings
        _ = self._history.state, settings.zone
        defined = self._history.rules.defined(settings)
        found = _difference({key: settings.setup.get(key, _ABSENT) for key in defined}, defined, "setup")
        return Fault(1, f"its definitions are not the ruleset's: {found}") if found else None

    def _walk(self) -> Fault | None:
        history = self._history
        while (done := len(history.records)) < len(self._entries):
            entry = self._entries[done]
            record, self._reached = entry.record, done + 1
            decided = isinstance(record.event, Outcome | Rewound)
            if (decided or self._must_be_settled(record)) and (fault := self._settle(record)):
                return fault
            if len(history.records) > done:
                continue
            if decided:
                return Fault(record.position, f"nothing calls for this {record.topic}")
            history.take([entry])
            self._read_letter(record)
        self.letters += (Misworded(step, to, None, "") for step, to in self._drafts)
        return self._settle(history.records[-1])

    def _must_be_settled(self, record: Record[Any]) -> bool:
        """No commit ends, and no step is reported, while an outcome is still due."""
        reports = isinstance(record.event, LetterQueued) and record.event.step is not None
        return reports or record.recorded != self._history.records[-1].recorded

    def _settle(self, upcoming: Record[Any]) -> Fault | None:
        history = self._history
        for records in settle(history, upcoming.recorded):
            for made in records:
                if made.position > len(self._entries):
                    return Fault(made.position, f"the log ends, and the rules call for {made.topic} next")
                if what := _mismatch(self._entries[made.position - 1].record, made):
                    return Fault(made.position, what)
            # The log's own bytes are what the next event was chained to, however this version would encode them.
            history.head = self._entries[records[-1].position - 1].hash
            history.unsaved.clear()
            self._drafts |= {(draft.step, draft.to): draft for draft in drafts_of(self._desk, records)}
            self._reached = records[-1].position + 1
        return None

    def _read_letter(self, record: Record[Any]) -> None:
        letters = self._desk.outbox.letters  # catching up fails here if the event names no letter
        if not isinstance(record.event, LetterQueued | LetterKept | LetterRevised):
            return
        letter = letters[record.event.reference]
        self._desk.address(letter.to)  # and this fails if the letter is to no seat
        if letter.step is None:
            return
        draft, logged = self._drafts.pop((letter.step, letter.to), None), letter.queued.body
        try:
            due = body_of(self._desk, draft, letter.written) if draft else None
        except RefereeError as error:
            due = str(error)
        # A replacement's letter goes on with copies of earlier ones.
        goes_on = draft and letter.queued.copies and any(isinstance(event, SeatHandedOver) for event in draft.seen)
        if due is None or not (logged.startswith(due) if goes_on else logged == due):
            self.letters.append(Misworded(record.position, letter.to, logged, due))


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
