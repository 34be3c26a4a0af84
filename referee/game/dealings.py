"""What the log keeps for a game that runs unattended. None of it is decided by the rules, or ever rewound."""

from typing import Any

from referee.game.inputs import GameCreated
from referee.game.outbox import Address
from referee.game.service import Service
from referee.log.record import Event, Record
from referee.reading.names import account


class ServiceSet(Event, frozen=True):
    service: Service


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


class Dealings:
    """A projection of the log: how things stand between a game and its forum."""

    def __init__(self) -> None:
        self.service = Service()
        self.names: dict[str, str] = {}  # the latest, by account id
        self.ids: dict[str, str] = {}  # by each name that an account has had
        self.conversations: dict[Address, str] = {}  # the one in use
        self.addresses: dict[str, Address] = {}  # of every conversation, old ones too
        self.locked = False
        self.matters: dict[str, Record[MatterRaised]] = {}
        self.notified: set[tuple[str, int]] = set()

    def note(self, record: Record[Any]) -> None:
        match record.event:
            case GameCreated(settings):
                self.service = settings.service
            case ServiceSet(service):
                if service.forum != self.service.forum:
                    self.names, self.ids, self.conversations, self.addresses = {}, {}, {}, {}  # ids are one forum's
                if (service.forum, service.thread) != (self.service.forum, self.service.thread):
                    self.locked = False
                    self.matters = {key: each for key, each in self.matters.items() if not each.event.lasting}
                self.service = service
            case AccountSeen(account_id, name):
                self.names[account_id], self.ids[account(name)] = name, account_id
            case ConversationOpened(to, conversation):
                self.conversations[to], self.addresses[conversation] = conversation, to
            case ThreadLocked(locked):
                self.locked = locked
            case MatterRaised(key):
                self.matters[key] = record
            case MatterSettled(key):
                self.matters.pop(key, None)
            case GmNotified(via, entries):
                self.notified.update((via, entry) for entry in entries)
