"""Events, and the record that carries each one in the log."""

import re
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from typing import Any, ClassVar, Final, Generic, Literal, Self, TypeVar

import msgspec
from msgspec.structs import replace

from referee.errors import RefereeError

FORMAT: Final = 2
GENESIS: Final = "0" * 64
EVERYONE: Final = "everyone"
GM: Final = "gm"

Audience = Literal["everyone", "gm"] | tuple[int, ...]
"""Who may see an event: everyone, the GM alone, or some seats (and the GM)."""

TO_GM: Final[Audience] = ()
"""Like `GM`, and the GM is sent a letter about it, as a seat would be."""

Viewer = Literal["everyone", "gm"] | int

_EVENT_TYPES: dict[str, type["Event"]] = {}


class Event(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A fact. It is stored under its class name in snake case, so that name is part of the format.

    One from another package has that package's name and a dot before it, so that no later event of ours can clash.
    """

    topic: ClassVar[str]

    def __init_subclass__(cls) -> None:
        package, name = cls.__module__.partition(".")[0], re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
        cls.topic = name if package == "referee" else f"{package}.{name}"
        if (taken := _EVENT_TYPES.setdefault(cls.topic, cls)) is not cls:
            raise TypeError(f"{taken.__module__} already has an event called {cls.__name__}")

    def with_texts_of(self, written: Self) -> Self:
        """This event, which was read back from `written`, with no second copy of a long text."""
        return self


E_co = TypeVar("E_co", bound=Event, covariant=True)


class Record(msgspec.Struct, Generic[E_co], frozen=True, forbid_unknown_fields=True, gc=False):
    position: int
    format: int
    topic: str
    at: datetime
    recorded: datetime
    audience: Audience
    causes: tuple[int, ...]
    rule: str
    previous: str
    event: E_co


class StoredRecord(msgspec.Struct, frozen=True, gc=False):
    """A record with the very bytes that were stored: only those are ever hashed or exported."""

    record: Record[Any]
    line: bytes

    @property
    def hash(self) -> str:
        return sha256(self.line).hexdigest()


class DamagedLog(RefereeError):
    def __init__(self, position: int, fault: str, game: str = "") -> None:
        log = f'The log of "{game}"' if game else "The log"
        advice = " Restore it from a backup or an export." if game else ""
        super().__init__(f"{log} is damaged at event {position}: {fault}.{advice}")
        self.position = position
        self.fault = fault


class UnknownEvent(DamagedLog):
    """A line that is no event of this release. It may be a later release's."""

    def __init__(self, position: int, fault: str, line: bytes) -> None:
        super().__init__(position, fault)
        self.line = line


class Unstorable(RefereeError):
    def __init__(self, topic: str, cause: Exception) -> None:
        super().__init__(f"Nothing was stored, since this {topic} could not be read back: {cause}.")


class Overtaken(RefereeError):
    """Another process wrote to the game first."""


class NewerFormat(RefereeError):
    def __init__(self, found: int) -> None:
        super().__init__(f"This log has format {found}, and this referee reads up to {FORMAT}. Upgrade it.")


def can_see(viewer: Viewer, audience: Audience) -> bool:
    return viewer == GM or audience == EVERYONE or (isinstance(audience, tuple) and viewer in audience)


def event_type(topic: str) -> type[Event]:
    return _EVENT_TYPES[topic]


def event_types() -> dict[str, type[Event]]:
    """Every event imported so far, by topic. Classes that only group others are left out."""
    return {topic: kind for topic, kind in sorted(_EVENT_TYPES.items()) if not kind.__subclasses__()}


def encoded(value: Event | Record[Any]) -> bytes:
    try:
        return msgspec.json.encode(value)
    except (TypeError, ValueError, OverflowError, msgspec.EncodeError) as error:
        raise Unstorable(value.topic, error) from error


def to_stored(record: Record[Any]) -> StoredRecord:
    """The record as it will come back from the store. One that would not come back is refused now."""
    line = memoryview(encoded(record)).tobytes()  # without the spare room that the encoder leaves
    try:
        return StoredRecord(_sharing(_decoder(record.topic).decode(line), record), line)
    except msgspec.DecodeError as error:
        raise Unstorable(record.topic, error) from error


def _sharing(read: Record[Any], written: Record[Any]) -> Record[Any]:
    """A long paste makes many records with the same topic and times, and its posts are in memory already."""
    times = written if written.at.tzinfo is UTC and written.recorded.tzinfo is UTC else read
    event = read.event.with_texts_of(written.event)
    return replace(read, topic=written.topic, at=times.at, recorded=times.recorded, event=event)


def from_stored(line: bytes, topic: str, position: int) -> StoredRecord:
    """Read stored bytes. `position` is where they were found, to name in an error."""
    try:
        record = _decoder(topic).decode(line)
    except (KeyError, ValueError, msgspec.DecodeError) as error:
        _refuse_newer(line)
        fault = f'"{topic}" is no known event' if isinstance(error, KeyError) else str(error)
        raise UnknownEvent(position, fault, line) from error
    if record.format > FORMAT:
        raise NewerFormat(record.format)
    return StoredRecord(record, line)


@cache
def _decoder(topic: str) -> msgspec.json.Decoder[Record[Any]]:
    return msgspec.json.Decoder(Record[_EVENT_TYPES[topic]])  # type: ignore[valid-type]


def _refuse_newer(line: bytes) -> None:
    found = re.search(rb'"format":\s*(\d{1,9})', line)
    if found and int(found[1]) > FORMAT:
        raise NewerFormat(int(found[1]))
