"""Everything that a game file settles, with the defaults filled in."""

from datetime import datetime
from typing import Any, Literal
from zoneinfo import ZoneInfo

import msgspec

from referee.game.schedule import Length
from referee.game.service import Service
from referee.reading.names import account
from referee.reading.vocabulary import Vocabulary


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    title: str
    ruleset: str
    gms: tuple[str, ...]
    time_zone: str
    markup: Literal["bbcode", "markdown"]
    post_link: str  # the address of a post, with {id} in it; or empty
    players: tuple[str, ...]  # empty for open sign-ups
    confirmations: int
    phases: dict[str, tuple[Length, ...]]  # by kind; the last length holds for all later phases
    setup: dict[str, Any]  # the ruleset's own part: role definitions, cast, house rules
    service: Service = Service()  # at first; the GM may change it later
    words: dict[str, tuple[str, ...]] = {}  # that the game adds to the readers' lists
    max_players: int = 0  # how many may sign up; 0 for no cap
    second_accounts: dict[str, str] = {}  # by the player whose seat each shares

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.adding(self.words)

    def changed_to(self, new: "Settings") -> "Settings":
        """A game keeps its name and its ruleset. Its GMs and its service have events of their own."""
        return msgspec.structs.replace(new, name=self.name, ruleset=self.ruleset, gms=self.gms, service=self.service)

    def is_gm(self, name: str) -> bool:
        return account(name) in map(account, self.gms)

    def length(self, kind: str, count: int) -> Length | None:
        lengths = self.phases.get(kind)
        return lengths[min(count, len(lengths)) - 1] if lengths else None

    def deadline(self, kind: str, count: int, start: datetime) -> datetime | None:
        length = self.length(kind, count)
        return length.deadline(start, self.zone) if length else None
