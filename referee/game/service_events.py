"""What the log keeps for a game that runs unattended. None of it is decided by the rules, or ever rewound."""

from datetime import datetime
from typing import Any

from referee.game.inputs import GameCreated
from referee.game.outbox import Address, LetterClaimed, LetterQueued, LetterSent
from referee.game.outcomes import PhaseOpened
from referee.game.service import Service
from referee.log.packing import Packable
from referee.log.record import Event, Record
from referee.reading.names import account

TROUBLE = "letters/"  # and an address: the key of any inbox item about the letters to that reader


class ServiceSet(Event, frozen=True):
    service: Service


class ForumReached(Event, frozen=True):
    account: str  # whose inbox is read; empty if the thread is only followed
    thread_url: str
    page_url: str = ""  # of the game's public page, if the console has an address that others can open


class AccountSeen(Event, frozen=True):
    """A name stands for this forum account, whatever the account is called later."""

    id: str
    name: str


class ConversationOpened(Event, frozen=True):
    to: Address
    conversation: str


class ThreadLocked(Event, frozen=True):
    """Written before a lock and after an unlock, so that a crash never leaves a lock unrecorded."""

    locked: bool
    thread: str = ""  # its number; empty for the main one


class MatterRaised(Event, frozen=True):
    key: str
    kind: str
    detail: str = ""
    lasting: bool = True  # it stays in the inbox until the service settles it, and not only until it is seen


class MatterSettled(Event, frozen=True):
    key: str


class GmNotified(Event, frozen=True):
    via: str  # "pm" or "webhook"
    entries: tuple[int, ...]


class ForumState(Packable):
    """A projection of the log: how things stand between a game and its forum."""

    def __init__(self) -> None:
        self.service = Service()
        self.names: dict[str, str] = {}  # the latest, by account id
        self.ids: dict[str, str] = {}  # by each name that an account has had
        self.conversations: dict[Address, str] = {}  # the one in use
        self.addresses: dict[str, Address] = {}  # of every conversation, old ones too
        self.threads: dict[str, datetime] = {}  # since when the game has had each
        self.locked: set[str] = set()
        self.claimed_under: dict[str, Service] = {}  # as it stood when each unsent letter was last tried
        self.matters: dict[str, Record[MatterRaised]] = {}
        self.notified: set[tuple[str, int]] = set()
        self.counted_to = 0  # the position of the latest vote count, or of the latest phase's opening

    def has_trouble(self, to: Address) -> bool:
        return f"{TROUBLE}{to}" in self.matters

    def note(self, record: Record[Any]) -> None:
        match record.event:
            case GameCreated(settings):
                self._set(settings.service, record.recorded)
            case ServiceSet(service):
                self._set(service, record.recorded)
            case AccountSeen(account_id, name):
                self.names[account_id], self.ids[account(name)] = name, account_id
            case ConversationOpened(to, conversation):
                self.conversations[to], self.addresses[conversation] = conversation, to
            case ThreadLocked(locked, thread):
                (self.locked.add if locked else self.locked.discard)(thread or self.service.thread)
            case PhaseOpened():
                self.counted_to = record.position
            case LetterQueued(occasion=occasion) if occasion.startswith("count/"):
                self.counted_to = record.position
            case LetterClaimed(reference):
                self.claimed_under[reference] = self.service
            case LetterSent(reference):
                self.claimed_under.pop(reference, None)
            case MatterRaised(key):
                self.matters[key] = record
            case MatterSettled(key):
                self.matters.pop(key, None)
            case GmNotified(via, entries):
                self.notified.update((via, entry) for entry in entries)

    def _set(self, service: Service, at: datetime) -> None:
        if service.forum != self.service.forum:  # ids are one forum's
            self.names, self.ids, self.conversations, self.addresses = {}, {}, {}, {}
            self.threads, self.locked = {}, set()
        if (service.forum, service.thread) != (self.service.forum, self.service.thread):
            self.matters = {key: each for key, each in self.matters.items() if not each.event.lasting}
        self.threads = {thread: self.threads.get(thread, at) for thread in service.all_threads}
        self.locked &= set(self.threads)
        self.service = service
