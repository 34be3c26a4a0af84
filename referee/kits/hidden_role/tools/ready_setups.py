"""Well-known set-ups by name, from the setups.toml beside a ruleset's roles. A game keeps a copy, and not the name."""

from collections.abc import Mapping
from typing import Any

import msgspec

from referee.errors import RefereeError
from referee.kits.hidden_role.roles import DAY
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset
from referee.reading.tables import Table


class ReadySetup(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    players: int
    about: str
    sources: list[str]
    roles: list[str]
    casts: list[list[str]] = []
    nightless: bool = False
    multitasking: bool = False
    daytalk: bool = False  # whether it insists on that

    def laid_over(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """A game file's keys, with those that this set-up decides."""
        house = {"nightless": self.nightless, "multitasking": self.multitasking}
        return {
            **values,
            "roles": self.roles,
            "casts": self.casts,
            "for_players": self.players,
            "open_cast": True,
            "first_phase": DAY,
            "house_rules": values["house_rules"] | house | ({"daytalk": True} if self.daytalk else {}),
        }


def offered(rules: HiddenRoleRuleset) -> dict[str, ReadySetup]:
    path = rules.definitions.with_name("setups.toml")
    return msgspec.convert(Table.read(path).values, dict[str, ReadySetup]) if path.is_file() else {}


def named(rules: HiddenRoleRuleset, written: str) -> ReadySetup:
    if not (setups := offered(rules)):
        raise RefereeError(f'The ruleset "{rules.name}" has no ready set-ups.')
    if found := {_key(name): setup for name, setup in setups.items()}.get(_key(written)):
        return found
    choices = ", ".join(f"{name} ({setup.players} players)" for name, setup in setups.items())
    raise RefereeError(f'There is no ready set-up called "{written[:50]}". Choose from: {choices}.')


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
