"""A game's log without people's private words. A page that is made from it cannot show what it never had."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from referee.app import published
from referee.app.outbox.letters import is_gms_own
from referee.app.read_model import ReadModel
from referee.game import outbox as box
from referee.game import outcomes as o
from referee.game.acts import Amendment, GmAct
from referee.game.inputs import CopyNoticed, FormSubmitted, MessageDeleted, MessageEdited, MessageReceived, message_of
from referee.game.replay_choice import Extra
from referee.log.record import Event, Record, StoredRecord
from referee.reading.hidden import as_everyone_sees
from referee.reading.message import CHAT, THREAD, Message

LEFT_OUT = "…"


class Redaction:
    """`extras` are the kinds of private words that the GM has chosen to show."""

    def __init__(self, model: ReadModel, extras: Collection[Extra]) -> None:
        self._history, self._letters, self._extras = model.history, model.outbox.letters, extras
        # What was edited out or deleted may have been a slip.
        self._changed = {each.event.input: each.event for each in model.history.every(MessageEdited, MessageDeleted)}

    def of(self, entry: StoredRecord) -> StoredRecord:
        """The stored line is kept only so that the chain still holds. Nothing reads an event from it again."""
        return StoredRecord(replace(entry.record, event=self._event(entry.record)), entry.line)

    def _event(self, record: Record[Any]) -> Event:
        event: Event = record.event
        match event:
            case MessageReceived() | MessageEdited() | CopyNoticed():
                return replace(event, message=self._message(getattr(event, "input", record.position)))
            case FormSubmitted():
                return replace(event, text=self._message(record.position).text)
            case GmAct() | Amendment():
                # A GM who enters or rules on a message may paste a player's words.
                words = {"text": ""} if "text" in event.__struct_fields__ and "pms" not in self._extras else {}
                return replace(event, why=event.why if "reasons" in self._extras else "", **words)
            case box.LetterQueued() | box.LetterEdited() | box.LetterRevised():
                letter = self._letters[event.reference]
                return replace(event, body=published.for_everyone(letter).body if self._is_shown(letter) else "")
            case box.PostscriptSet():
                return replace(event, text="")  # the body above has it already
            case o.MessageRefused() if event.detail and not self._is_answer_to_shown(record.position):
                return replace(event, detail=LEFT_OUT)
        return event

    def _message(self, position: int) -> Message:
        first, change = message_of(self._history[position].event), self._changed.get(position)
        assert first is not None
        latest = change.message if isinstance(change, MessageEdited) else first
        is_shown = first.channel == THREAD or ("chats" if first.channel == CHAT else "pms") in self._extras
        is_gone = isinstance(change, MessageDeleted) or position in self._history.voided  # it may be a PM, misfiled
        if not is_shown or is_gone:
            return replace(first, text="")
        shown = as_everyone_sees(latest)
        return replace(first, text=shown.text, markup=shown.markup)

    def _is_answer_to_shown(self, position: int) -> bool:
        """An answer may quote the message, so all of that must be shown as it was first written."""
        given = self._history.step_at(position).input if self._history.stands(position) else None
        first = message_of(self._history[given].event) if given else None
        return bool(given and first and self._message(given) == first)

    def _is_shown(self, letter: box.Letter) -> bool:
        if letter.to in box.PUBLIC:
            return letter.may_be_read or not letter.withdrawn
        if not isinstance(letter.to, int) or letter.withdrawn:
            return False
        if is_gms_own(letter) or letter.edited:
            return "letters" in self._extras
        if letter.queued.copies:  # of all that the seat was ever sent
            return {"letters", "pms"} <= set(self._extras)
        return self._is_result(letter) or bool(letter.step and self._is_answer_to_shown(letter.step))

    def _is_result(self, letter: box.Letter) -> bool:
        """The deal's cards, and the news of a deadline. A later card may repeat its holder's will."""
        if not letter.step or not self._history.stands(letter.step):
            return False
        step = self._history.step_at(letter.step)
        outcomes = (record.topic for record in self._history.outcomes_of(step) if record.audience == (letter.to,))
        return step == self._history.openers[0] or (step.input is None and "card_issued" not in outcomes)
