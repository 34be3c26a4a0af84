"""What a system says of the form in which a player makes a character."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.kits.tabletop.sheet import COUNTERS, HP, MAX_HP, Character, Section, Value

Choices = Mapping[Value, str]
"""The values that an entry can have, each with its label. An empty one leaves the entry out."""


@dataclass(frozen=True)
class Part:
    """A section of the sheet, or some of one, as the form asks for it."""

    section: Section
    names: Sequence[str] = ()  # the entries that have a field of their own
    takes_more: bool = False  # it has rows, for entries that the player names
    start: Mapping[str, Value] = field(default_factory=dict)  # what a new form holds
    choices: Mapping[str, Choices] = field(default_factory=dict)  # by entry; any other is typed
    listed: Sequence[str] = ()  # the names that a row can have, if they are not free
    one_of: bool = False  # just one of its names is ticked
    folded: bool = False  # few characters need it
    title: str = ""  # its key in the wording and in `forms.toml`, if that is not the section's
    rolled_by: str = ""  # the command that can still roll its numbers

    @classmethod
    def whole(cls, section: Section, *, folded: bool = False) -> "Part":
        """Of the usual counters it has only the hit points, which stand for their maximum too."""
        names = [name for name in section.names if section.key != COUNTERS.key or name not in COUNTERS.names[1:]]
        return cls(section, names, section.takes_any, folded=folded)


class Budget(NamedTuple):
    """Something of which a new character has only so much to spend."""

    what: str  # a key under `[budgets]` in the wording
    left: int  # below 0 if it is overspent
    section: str = ""  # its key, for wording that serves any


class Sketch(NamedTuple):
    """A character that is being made, with as much worked out as can be."""

    character: Character
    budgets: Sequence[Budget] = ()


def as_choices(values: Iterable[Value], blank: str = "") -> Choices:
    return {**({"": blank} if blank else {}), **{each: str(each) for each in values}}


def without_full_maximum(character: Character) -> Character:
    is_full = character.entries(COUNTERS).get(HP) == character.entries(COUNTERS).get(MAX_HP)
    return character.with_entry(COUNTERS.key, MAX_HP, None) if is_full else character
