"""Any other system: dice, named stats, counters and XP, with its rules in a file or left to the GM."""

from typing import Literal

import msgspec

from referee import bundled
from referee.dice.notation import parse
from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import Arguments, Command, Play, Rolled
from referee.kits.tabletop.commands import COMMON
from referee.kits.tabletop.ruleset import TabletopRuleset
from referee.reading.tables import Table
from referee.rulesets.freeform.described import DescribedSystem
from referee.rulesets.freeform.description import ANY_STATS

STATS = ANY_STATS.section


class HouseRules(msgspec.Struct, frozen=True):
    check: str = "1d20"
    stats: Literal["add", "roll-under"] = "add"


class StatChecked(Rolled, frozen=True):
    stat: str
    target: int | None
    passed: bool | None  # None with no target
    reason: str


def check(play: Play, words: Arguments) -> None:
    """The dice plus the stat must reach the target; or under "roll-under", the dice must not pass the stat."""
    rules: HouseRules = play.board.setup.house_rules
    character = play.character()
    stat = words.one_of(character.entries(STATS), "stat")
    reason = words.reason(phrases.MODIFIER_OR_TARGET)
    value = character.number(STATS, stat) + words.modifier()
    if rules.stats == "roll-under":
        result = play.draw(rules.check)
        play.tell(StatChecked(character.name, result, stat, value, result.total <= value, reason))
        return
    target = phrases.target(words)
    result = play.draw(f"{rules.check}{value:+}")
    play.tell(
        StatChecked(character.name, result, stat, target, None if target is None else result.total >= target, reason)
    )


class Freeform(DescribedSystem):
    commands = (*COMMON, Command("check", check, rolls=True))
    house_rules = HouseRules

    def read_house_rules(self, table: Table) -> msgspec.Struct:
        rules = super().read_house_rules(table)
        table.parsed("check", table.get("check", str, HouseRules().check), parse)
        return rules


RULESET = TabletopRuleset("freeform", 1, bundled.folder("templates") / "freeform", Freeform())
