"""What reaches a game from outside. None of it is ever rewound."""

from datetime import datetime
from typing import Literal, Self

from msgspec.structs import replace

from referee.game.edition import FIRST_EDITION
from referee.game.settings import Settings
from referee.log.record import Event
from referee.reading.message import INBOX, Channel, Message


class GameCreated(Event, frozen=True):
    settings: Settings
    rules_version: int
    edition: int = FIRST_EDITION


class SecretDrawn(Event, frozen=True):
    secret: str


class SecretCommitted(Event, frozen=True):
    commitment: str


class Input(Event, frozen=True):
    """Something for the rules to decide, in its turn by forum time."""


class MessageReceived(Input, frozen=True):
    message: Message

    def with_texts_of(self, written: Self) -> Self:
        text = written.message.text
        return replace(self, message=replace(self.message, text=text)) if type(text) is str else self


class FormSubmitted(Input, frozen=True):
    """A player's own words, from their private page. No forum has them, so they wait for no channel to be read."""

    author: str
    text: str

    @property
    def message(self) -> Message:
        return Message(INBOX, self.author, self.text, "bare")


def message_of(event: Event) -> Message | None:
    """What was written, if the event is a post, a PM or a form."""
    return event.message if isinstance(event, MessageReceived | FormSubmitted) else None


def has_text(event: Event) -> bool:
    """Whether it is an input in someone's words, which the GM can rule to mean others."""
    return isinstance(event, MessageReceived) or (isinstance(event, Input) and "text" in event.__struct_fields__)


class PhaseAnnounced(Input, frozen=True):
    """The post that opens a phase has gone out. It named `promised` as the likely deadline."""

    phase: int
    when: datetime
    promised: datetime | None


class SilenceChecked(Input, frozen=True):
    """The thread has been read up to here, so whoever is missing from it has been silent."""


class InputHeld(Event, frozen=True):
    """It came in after its phase had closed. Only the GM's word, or an undo that reopens the phase, lets it count."""

    input: int


class MessageEdited(Event, frozen=True):
    input: int
    message: Message
    flagged: bool  # not if the edit only struck text out (V7)


class MessageDeleted(Event, frozen=True):
    input: int


class TwinNoticed(Event, frozen=True):
    """Two inputs may be one message that came in twice, once with no id."""

    input: int
    earlier: int


Doubt = Literal["", "edit", "style", "time", "void"]
"""How a copy differs: other words, markup that reads differently, another time, or that the first is void."""


class CopyNoticed(Event, frozen=True):
    """A message came again, and was known by its author and words. Only the first is decided.

    A copy in doubt is held for the GM. Admitting it records it as a message, with this event as its cause.
    """

    input: int
    message: Message
    doubt: Doubt = ""


class ChannelRead(Event, frozen=True):
    """Every message from before this time is in. A polled channel holds back the others until it catches up."""

    channel: Channel
    before: datetime
    polled: bool = False


class InboxCleared(Event, frozen=True):
    """The GM has seen the matters raised by these events."""

    entries: tuple[int, ...]
