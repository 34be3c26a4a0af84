"""Letters to be posted or sent. They are never rewound: what has gone out has gone out."""

from collections import Counter
from datetime import datetime
from enum import StrEnum
from typing import Any, Final, TypeGuard

import msgspec
from msgspec.structs import replace

from referee.log.packing import Packable
from referee.log.record import Event, Record

OPENING: Final = "opening"
PUBLIC: Final = ("thread", OPENING)
CHAT_PREFIX: Final = "chat/"
FORMER_PREFIX: Final = "former/"  # and the name of one whose joining was undone
Address = str | int
"""`thread` for a new post, `opening` for the first post, `gm`, `chat/NAME`, or whoever holds a seat."""


def is_chat(to: Address | None) -> TypeGuard[str]:
    return isinstance(to, str) and to.startswith(CHAT_PREFIX)


class LetterQueued(Event, frozen=True):
    reference: str  # printed in the letter, so that it can be looked for on the forum
    to: Address
    subject: str
    body: str
    footer: str
    step: int | None = None  # the step that it reports, and is taken back with
    opens: int | None = None  # the phase whose clock starts when it goes out
    promised: datetime | None = None  # the deadline that it names for that phase
    copies: bool = False  # it ends with copies of earlier letters, for a replacement
    occasion: str = ""  # what made the service write it, such as a reminder; it writes once for each
    thread: str = ""  # the side thread for a new post; empty for the main one
    correction: str = ""  # if it is one, its words up to those on how things stand, which change while it waits


class LetterKept(Event, frozen=True):
    """After a rewind, the step that took the old one's place had the very same thing to say."""

    reference: str
    step: int


class LetterRevised(Event, frozen=True):
    """Before it went out, some of it ceased to be true, such as where orders are to be sent."""

    reference: str
    body: str


class PostscriptSet(Event, frozen=True):
    """What has happened while a report waited. It takes the place of any earlier postscript."""

    reference: str
    text: str


class LetterRedated(Event, frozen=True):
    """A report has waited, and the phase that it opens will end later than it said. `old` and `new` are in words."""

    reference: str
    promised: datetime
    old: str
    new: str


class LetterEdited(Event, frozen=True):
    reference: str
    body: str
    by: str = ""


class LetterWithdrawn(Event, frozen=True):
    reference: str
    untold: bool = False  # the GM dropped it, and players have not had its news in any other way
    stale: bool = False  # the game had moved past it


class NewsTold(Event, frozen=True):
    """Players now know what a dropped letter would have told them."""

    reference: str


class LetterClaimed(Event, frozen=True):
    """A sender is about to try. No other may until the lease is over."""

    reference: str
    sender: str
    until: datetime


class LetterReleased(Event, frozen=True):
    """A try is known to have failed, so another is safe."""

    reference: str


class LetterModerated(Event, frozen=True):
    """The forum has it, and holds it for a moderator. Not finding it then proves nothing."""

    reference: str


class LetterApproved(Event, frozen=True):
    reference: str
    by: str = ""


class LetterPartSent(Event, frozen=True):
    """The letter is too long for one post, and so many of its parts have gone out."""

    reference: str
    parts: int


class LetterSent(Event, frozen=True):
    reference: str
    reader: str  # who held the seat, or else the address


class LetterLocated(Event, frozen=True):
    """A public letter has been seen in the thread, and this is its post."""

    reference: str
    post: str
    url: str | None = None


class SeatsMoved(Event, frozen=True):
    """An undo has renumbered late joiners, or taken their seats away. Each one's letters follow them."""

    to: dict[int, Address]  # by the old number


class Standing(StrEnum):
    WAITING = "waiting"
    CLAIMED = "claimed"
    IN_DOUBT = "in-doubt"  # a lease ran out with no word: look for the reference before sending it again
    SENT = "sent"
    WITHDRAWN = "withdrawn"


class Letter(msgspec.Struct, frozen=True):
    number: int  # for the GM alone: it tells how many letters there have been
    queued: LetterQueued
    written: datetime
    body: str
    step: int | None
    edited: bool = False
    approved: bool = False
    moderated: bool = False
    parts_sent: int = 0
    lease: datetime | None = None
    sent: datetime | None = None
    read_by: str = ""
    withdrawn: bool = False  # a sent letter may be too: it was taken back, and its reader is told so
    postscript: str = ""  # the end of `body`, which is kept current while it waits
    redated: datetime | None = None  # the deadline that it now names, if that has changed
    first_body: str = ""  # as it was queued, before any revision

    @property
    def to(self) -> Address:
        return self.queued.to

    @property
    def thread(self) -> str:
        return self.queued.thread

    @property
    def reference(self) -> str:
        return self.queued.reference

    @property
    def subject(self) -> str:
        return self.queued.subject

    @property
    def promised(self) -> datetime | None:
        return self.redated or self.queued.promised

    @property
    def text(self) -> str:
        return f"{self.body}\n\n{self.queued.footer}"

    @property
    def may_be_read(self) -> bool:
        return bool(self.sent or self.lease or self.parts_sent)

    def standing(self, now: datetime) -> Standing:
        if self.sent:
            return Standing.SENT
        if self.withdrawn:
            return Standing.WITHDRAWN
        if self.lease:
            return Standing.CLAIMED if now < self.lease else Standing.IN_DOUBT
        return Standing.WAITING


class Outbox(Packable):
    """A projection of the log: every letter, oldest first."""

    def __init__(self) -> None:
        self.letters: dict[str, Letter] = {}
        self.counts: Counter[Address] = Counter()
        self.occasions: set[str] = set()
        self.latest: dict[Address, str] = {}  # the reference of the latest letter to each
        self.untold: set[str] = set()  # the references of dropped letters whose news players have yet to hear
        self._unsent: dict[str, None] = {}  # a set that keeps its order

    def unsent(self) -> list[Letter]:
        return [self.letters[reference] for reference in self._unsent]

    def note(self, record: Record[Any]) -> None:
        match event := record.event:
            case LetterQueued(reference, to):
                number, body = len(self.letters) + 1, event.body
                self.letters[reference] = Letter(number, event, record.at, body, event.step, first_body=body)
                self.counts[to] += 1
                self.occasions.add(event.occasion)
                self.latest[to], self._unsent[reference] = reference, None
            case LetterKept(reference, step):
                self._change(reference, step=step)
            case LetterRevised() | LetterRedated() | PostscriptSet() | LetterEdited():
                self.letters[event.reference] = _reworded(self.letters[event.reference], event)
            case LetterWithdrawn(reference, untold):
                self._change(reference, withdrawn=True)
                self.untold |= {reference} if untold else set()
            case NewsTold(reference):
                self.untold.discard(reference)
            case SeatsMoved(moves):
                self._readdress(moves)
            case _:
                self._note_delivery(record)

    def _note_delivery(self, record: Record[Any]) -> None:
        match record.event:
            case LetterClaimed(reference, _, until):
                self._change(reference, lease=until)
            case LetterReleased(reference):
                self._change(reference, lease=None, moderated=False)
            case LetterModerated(reference):
                self._change(reference, moderated=True)
            case LetterApproved(reference):
                self._change(reference, approved=True)
            case LetterPartSent(reference, parts):
                self._change(reference, parts_sent=parts, lease=None, moderated=False)
            case LetterSent(reference, reader):
                self._change(reference, sent=record.at, read_by=reader, lease=None)

    def _readdress(self, moves: dict[int, Address]) -> None:
        for letter in list(self.letters.values()):
            if isinstance(letter.to, int) and letter.to in moves:
                self._change(letter.reference, queued=replace(letter.queued, to=moves[letter.to]))
        self.latest = {letter.to: reference for reference, letter in self.letters.items()}

    def _change(self, reference: str, **changes: Any) -> None:
        letter = self.letters[reference] = replace(self.letters[reference], **changes)
        if letter.sent or letter.withdrawn:
            self._unsent.pop(reference, None)


def _reworded(letter: Letter, event: LetterRevised | LetterRedated | PostscriptSet | LetterEdited) -> Letter:
    match event:
        case LetterRevised(_, body):
            return replace(
                letter, body=body + letter.postscript, queued=replace(letter.queued, body=body), redated=None
            )
        case LetterRedated(_, promised, old, new):
            return replace(letter, body=letter.body.replace(old, new), redated=promised)
        case PostscriptSet(_, text):
            return replace(letter, body=letter.body.removesuffix(letter.postscript) + text, postscript=text)
        case _:
            return replace(letter, body=event.body, edited=True)
