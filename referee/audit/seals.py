"""Checks that hold under any version of the rules: the log's frame, the commitment, the draws and the fingerprints."""

import re
from collections.abc import Sequence
from typing import Any, Final

from referee.audit.fault import Fault
from referee.dice.draws import commitment, draw, fingerprint
from referee.game import acts, inputs
from referee.game import outcomes as o
from referee.game.outbox import LetterQueued
from referee.log.record import Record, event_types

FINGERPRINT: Final = re.compile(r"\b[0-9a-f]{4}(?:-[0-9a-f]{4}){3}\b(?<!-.{19})(?!-[0-9a-f])")
OPENERS: Final = (inputs.GameCreated, inputs.SecretDrawn, inputs.SecretCommitted)


def first_fault(records: Sequence[Record[Any]]) -> Fault | None:
    seals = _Seals(records)
    for record in records:
        if what := seals.bad_frame(record) or seals.bad_content(record):
            return Fault(record.position, what)
    if len(records) < len(OPENERS):
        return Fault(len(records) + 1, "the log ends before the game has a secret and a commitment")
    return None


class _Seals:
    def __init__(self, records: Sequence[Record[Any]]) -> None:
        self._records = records
        self._topics = event_types()
        self._secret = self._salt = ""
        self._started = 0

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
        return self._bad_subject(record)

    def _bad_subject(self, record: Record[Any]) -> str | None:
        kind: type
        match record.event:
            case inputs.MessageEdited(about) | inputs.MessageDeleted(about) | acts.GmRuledOnMessage(about):
                kind, noun = inputs.MessageReceived, "message"
            case acts.GmVoidedInput(about) | acts.GmAdmittedInput(about):
                kind, noun = inputs.Input, "input"
            case _:
                return None
        fits = 0 < about < record.position and isinstance(self._records[about - 1].event, kind)
        return None if fits else f"it is about event {about}, which is no earlier {noun}"

    def bad_content(self, record: Record[Any]) -> str | None:
        match record.event:
            case inputs.MessageReceived(message) if message.time and message.time != record.at:
                return f"the message is dated {message.time}, and was put in order as of {record.at}"
            case inputs.SecretDrawn(secret):
                self._secret = secret
            case inputs.SecretCommitted(posted) if posted != commitment(self._secret):
                return "the commitment is not the hash of the game's secret"
            case o.SecretRevealed(secret) if secret != self._secret:
                return "the secret that it reveals is not the one that was committed to"
            case o.GameStarted(salt=salt):
                self._salt, self._started = salt, record.position
            case o.Rewound(to) if to <= self._started:
                return "it takes back the start of the game, and an undo never deals again"
            case o.LotDrawn():
                return self._bad_draw(record.event)
            case LetterQueued(footer=footer):
                due = fingerprint(self._secret, record.previous)
                if set(FINGERPRINT.findall(footer)) - {due}:
                    return "the fingerprint in this letter is not that of the log before it"
        return None

    def _bad_draw(self, lot: o.LotDrawn) -> str | None:
        if not 0 < lot.sides < 2**256:
            return f'the draw "{lot.cause}" has {lot.sides} sides'
        fair = draw(self._secret, self._salt, lot.cause, lot.sides)
        return None if lot.number == fair else f'the draw "{lot.cause}" gives {fair}, and the log has {lot.number}'
