"""Checks that hold under any version of the rules: the log's frame, the commitment, the draws and the fingerprints."""

import re
from collections.abc import Sequence
from typing import Any, Final

from referee.audit.fault import Fault
from referee.dice.draws import commitment, fingerprint
from referee.game import acts, inputs
from referee.game import outcomes as o
from referee.game.edition import FIRST_EDITION, Upgraded
from referee.game.keys import sender_of
from referee.game.outbox import LetterQueued
from referee.log.record import Record, event_types

FINGERPRINT: Final = re.compile(r"\b[0-9a-f]{4}(?:-[0-9a-f]{4}){3}\b(?<!-.{19})(?!-[0-9a-f])")
OPENERS: Final = (inputs.GameCreated, inputs.SecretDrawn, inputs.SecretCommitted)


def first_fault(records: Sequence[Record[Any]]) -> Fault | None:
    checker = _Checker(records)
    for record in records:
        if what := checker.bad_frame(record) or checker.bad_content(record):
            return Fault(record.position, what)
    if len(records) < len(OPENERS):
        return Fault(len(records) + 1, "the log ends before the game has a secret and a commitment")
    return None


class _Checker:
    def __init__(self, records: Sequence[Record[Any]]) -> None:
        self._records = records
        self._topics = event_types()
        self._secret = self._salt = ""
        self._started = self._edition = 0

    def bad_frame(self, record: Record[Any]) -> str | None:
        position = record.position
        if record.format < 1:
            return f"there has never been a format {record.format}"
        if record.topic not in self._topics:
            return f'"{record.topic}" is no known event'
        if position <= len(OPENERS) and type(record.event) is not OPENERS[position - 1]:
            return f"every log has {OPENERS[position - 1].topic} here, and this one has {record.topic}"
        if position > len(OPENERS) and isinstance(record.event, OPENERS):
            return f"a game has one {record.topic}, and this is a second"
        if record.at.tzinfo is None or record.recorded.tzinfo is None:
            return "its time has no zone"
        if not all(0 < cause < position for cause in record.causes):
            return "it gives a cause that is no earlier event"
        return self._bad_edition(record) or self._bad_subject(record)

    def _bad_edition(self, record: Record[Any]) -> str | None:
        """Or a forger could pass off any one message as an earlier edition's."""
        if isinstance(record.event, inputs.GameCreated | Upgraded):
            if record.event.edition <= self._edition:
                return f"it goes back to edition {record.event.edition}, and referee never does"
            self._edition = record.event.edition
        if (record.format == 1) != (self._edition == FIRST_EDITION):
            return f"edition {self._edition} never wrote format {record.format}"
        return None

    def _bad_subject(self, record: Record[Any]) -> str | None:
        about = getattr(record.event, "input", 0)
        subject = self._records[about - 1].event if 0 < about < record.position else record.event
        match record.event:
            case inputs.MessageEdited() | inputs.MessageDeleted():
                fits, noun = isinstance(subject, inputs.MessageReceived), "message"
            case inputs.CopyNoticed(message=copy):
                first = subject.message if isinstance(subject, inputs.MessageReceived) else None
                fits, noun = first is not None and sender_of(first) == sender_of(copy), "message of its author's"
            case acts.GmRuledOnMessage():
                fits, noun = inputs.has_text(subject), "message"
            case acts.GmVoidedInput() | acts.GmAdmittedInput():
                fits, noun = isinstance(subject, inputs.Input), "input"
            case _:
                return None
        return None if fits else f"it is about event {about}, which is no earlier {noun}"

    def bad_content(self, record: Record[Any]) -> str | None:
        match record.event:
            case inputs.MessageReceived(message) if message.time and message.time != record.at:
                return f"the message is dated {message.time}, and was put in order as of {record.at}"
            case inputs.SecretDrawn(secret):
                self._secret = secret
            case inputs.SecretCommitted(posted) if posted != commitment(self._secret):
                return "the commitment is not the hash of the game's secret"
            case o.GameStarted(salt=salt):
                self._salt, self._started = salt, record.position
            case o.Rewound(to) if to <= self._started:
                return "it takes back the start of the game, and an undo never deals again"
            case o.Checkable():
                return record.event.flaw(self._secret, self._salt)
            case LetterQueued(footer=footer):
                due = fingerprint(self._secret, record.previous)
                if set(FINGERPRINT.findall(footer)) - {due}:
                    return "the fingerprint in this letter is not that of the log before it"
        return None
