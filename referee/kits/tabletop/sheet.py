"""Characters, and the sheets on which all that is known of them is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, Literal

import msgspec
from msgspec.structs import replace

from referee.log.record import EVERYONE, TO_GM, Audience

Value = int | str | bool
Sheet = dict[str, dict[str, Value]]
"""Entries by section, then by name. A sheet is never changed in place."""

Secrecy = Literal["open", "closed", "unseen"]
"""Everyone may read an open sheet. Of a closed one they know only the name, and of an unseen one nothing."""

MOST: Final = 1_000_000_000  # either way from 0, of any number on a sheet
MAX_ENTRIES: Final = 200  # in one section
MAX_TEXT: Final = 500


@dataclass(frozen=True)
class Section:
    """One part of a sheet. This declaration drives `/create`, `/set`, sheet files and the printed sheet."""

    key: str  # its table in a sheet file: "abilities"
    word: str  # what is typed before an entry: "ability"
    kind: type[int] | type[str] | type[bool] = int
    names: tuple[str, ...] = ()  # in lower case; these may be typed without the word
    aliases: Mapping[str, str] = field(default_factory=dict)
    takes_any: bool = False  # other names are allowed too
    least: int = -MOST
    most: int = MOST
    usual: int | None = None  # the number of an entry that is given none
    players_set: bool = False  # a player may change it after the character is made
    value_starts: str = ""  # a pattern of the first word of a text, before which the equals sign may be left out

    @property
    def spellings(self) -> dict[str, str]:
        return {**{name: name for name in self.names}, **self.aliases}


HP, MAX_HP, XP = "hp", "max hp", "xp"
COUNTERS = Section("counters", "counter", names=(HP, MAX_HP, XP), aliases={"hit points": HP}, takes_any=True)
INVENTORY = Section("inventory", "item", takes_any=True, least=0, usual=1)
NOTES = Section("notes", "note", str, takes_any=True, players_set=True)


class Character(msgspec.Struct, frozen=True):
    name: str
    seat: int | None  # None for an NPC
    secrecy: Secrecy
    sheet: Sheet
    retired: bool = False
    default: str = ""  # the command that is done for it when its player misses a deadline

    @property
    def is_npc(self) -> bool:
        return self.seat is None

    @property
    def runners(self) -> Audience:
        """Its player, or for an NPC the GM."""
        return () if self.seat is None else (self.seat,)

    @property
    def readers(self) -> Audience:
        return EVERYONE if self.secrecy == "open" else self.runners

    def is_open_to(self, audience: Audience) -> bool:
        """Whether all of these may read its sheet."""
        return self.readers in (EVERYONE, audience) or audience == TO_GM

    def entries(self, section: Section) -> dict[str, Value]:
        return self.sheet.get(section.key, {})

    def number(self, section: Section, name: str, default: int = 0) -> int:
        return int(self.entries(section).get(name, default))

    def text(self, section: Section, name: str, default: str = "") -> str:
        return str(self.entries(section).get(name, default))

    def has(self, section: Section, name: str) -> bool:
        return name in self.entries(section)

    def with_entry(self, section: str, name: str, value: Value | None) -> "Character":
        """None rubs the entry out."""
        entries = {**self.sheet.get(section, {}), name: value}
        kept = {key: each for key, each in entries.items() if each is not None}
        return replace(self, sheet={**self.sheet, section: kept})


class Difference(msgspec.Struct, frozen=True):
    character: str
    section: str
    name: str
    was: Value | None
    now: Value | None


def differences(character: Character, earlier: Sheet) -> list[Difference]:
    found: list[Difference] = []
    for section in dict.fromkeys([*character.sheet, *earlier]):
        old, new = earlier.get(section, {}), character.sheet.get(section, {})
        names = (name for name in dict.fromkeys([*new, *old]) if old.get(name) != new.get(name))
        found += (Difference(character.name, section, name, old.get(name), new.get(name)) for name in names)
    return found
