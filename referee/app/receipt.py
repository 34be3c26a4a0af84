"""What a command did, for the GM to read."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from referee.game.keys import Verdict
from referee.game.outbox import Letter
from referee.log.record import Record
from referee.reading.message import Message


class Fed(NamedTuple):
    message: Message
    verdict: Verdict
    entry: int | None  # its position in the log, if it was recorded


class Repeat(NamedTuple):
    """A message that was like an earlier one, with no id to settle whether it is the same."""

    number: int  # its place among all that was fed, from 1
    message: Message
    kind: str  # the key of its wording under `repeats`
    earlier: int
    entry: int | None  # where it is held, or recorded


@dataclass
class Receipt:
    fed: list[Fed] = field(default_factory=list)
    steps: list[list[Record[Any]]] = field(default_factory=list)  # the outcomes of each step that was decided
    news: list[list[Record[Any]]] = field(default_factory=list)  # the steps that a rewind did not merely repeat
    queued: list[Letter] = field(default_factory=list)
    withdrawn: list[Letter] = field(default_factory=list)  # before they went out
    learned: list[Letter] = field(default_factory=list)  # taken back, though players may have read them
    reseated: list[dict[int, int | None]] = field(default_factory=list)  # late joiners whom an undo has moved
    claimed: Letter | None = None
    skipped: list[Repeat] = field(default_factory=list)  # each is taken if the GM says that it is new
    repeated: list[Repeat] = field(default_factory=list)  # taken as new, since they come in a later phase
