"""What a GM may change in the game file."""

from collections import Counter
from typing import Final, Literal, get_args

import msgspec

from referee.kits.tabletop.api import Board, Rulebook, Table

RULEBOOK = Rulebook(__file__)
Action = Literal["attack", "defend", "feint", "maneuver"]
ACTIONS: Final[tuple[Action, ...]] = get_args(Action)
SCRIPT_LENGTH: Final = 3
BASES: Final = ("will", "health", "nature")
MAX_POINTS: Final = 999


class Skills(msgspec.Struct, frozen=True):
    """What is rolled in one type of conflict (M18). Empty where the GM must say."""

    disposition: str = ""
    base: str = ""
    attack: str = ""
    defend: str = ""
    feint: str = ""
    maneuver: str = ""

    def of(self, action: Action) -> str:
        return str(getattr(self, action))

    @property
    def are_two_pairs(self) -> bool:
        return sorted(Counter(map(self.of, ACTIONS)).values()) == [2, 2]


CONFLICTS: Final = {kind: Skills(*row) for kind, row in RULEBOOK.table("conflicts", dict[str, list[str]]).items()}


class HouseRules(msgspec.Struct, frozen=True):
    published_rules: bool = False
    recovery_order: Literal["cleared", "tried"] = "cleared"
    starting_fate: int = 0
    starting_persona: int = 0
    will_skills: tuple[str, ...] = RULEBOOK.table("will_skills", tuple[str, ...])
    health_skills: tuple[str, ...] = RULEBOOK.table("health_skills", tuple[str, ...])
    absent_script: tuple[Action, ...] = ("attack", "defend", "attack")
    conflicts: dict[str, Skills] = msgspec.field(default_factory=CONFLICTS.copy)

    @property
    def skills(self) -> tuple[str, ...]:
        return tuple(sorted({*self.will_skills, *self.health_skills}))

    def ability_behind(self, skill: str) -> str:
        """What the unskilled roll. Empty if these rules do not say."""
        return "will" if skill in self.will_skills else "health" if skill in self.health_skills else ""


def house(board: Board) -> HouseRules:
    rules: HouseRules = board.setup.house_rules
    return rules


def read(table: Table) -> HouseRules:
    table.allow(HouseRules.__struct_fields__)
    usual = HouseRules()
    rules = HouseRules(
        table.get("published_rules", bool, False),
        "tried" if table.choice("recovery_order", ("cleared", "tried"), "cleared") == "tried" else "cleared",
        _points(table, "starting_fate"),
        _points(table, "starting_persona"),
        _names(table, "will_skills", usual.will_skills),
        _names(table, "health_skills", usual.health_skills),
        _script(table, usual.absent_script),
        _conflicts(table.table("conflicts")),
    )
    if both := sorted(set(rules.will_skills) & set(rules.health_skills)):
        raise table.mistake("health_skills", f'"{both[0]}" is among will_skills too. Keep it in one list.')
    return rules


def _points(table: Table, key: str) -> int:
    if (points := table.get(key, int, 0)) > MAX_POINTS:
        raise table.mistake(key, f"expected at most {MAX_POINTS}, not {points}.")
    return points


def _names(table: Table, key: str, usual: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(_tidy(name) for name in table.texts(key, list(usual)))
    if not all(names):
        raise table.mistake(key, "one of these names is empty.")
    return names


def _script(table: Table, usual: tuple[Action, ...]) -> tuple[Action, ...]:
    written = [table.chosen("absent_script", each, ACTIONS) for each in table.texts("absent_script", list(usual))]
    if len(written) != SCRIPT_LENGTH:
        raise table.mistake("absent_script", 'expected three actions, like ["attack", "defend", "attack"].')
    return msgspec.convert(written, tuple[Action, ...])


def _conflicts(table: Table) -> dict[str, Skills]:
    """A row need only give what differs from the usual one."""
    rows = dict(CONFLICTS)
    for written in table.values:
        row, kind = table.nested(written, table.values[written]), _tidy(written)
        row.allow(Skills.__struct_fields__)
        usual = msgspec.structs.asdict(rows.get(kind, Skills()))
        rows[kind] = Skills(**{key: _tidy(row.get(key, str, skill)) for key, skill in usual.items()})
        if missing := [key for key in usual if not getattr(rows[kind], key)]:
            raise row.mistake(missing[0], "this setting is missing.")
        row.chosen("base", rows[kind].base, BASES)
        if not rows[kind].are_two_pairs:
            raise table.mistake(written, "a conflict has two skills, and each covers two actions.")
    return rows


def _tidy(name: str) -> str:
    return " ".join(name.lower().split())
