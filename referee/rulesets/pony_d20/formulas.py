"""The rulebook's arithmetic."""

from typing import Final

from referee.rulesets.pony_d20.house import RULEBOOK, HouseRules, Side

PRICES: Final = RULEBOOK.table("prices", dict[int, int])
STANDARD_PACKAGE: Final = RULEBOOK.table("standard_package", list[int])
SENTIENT: Final = 5  # the least Intelligence of one who is no beast
GROWTH_EVERY: Final = 4  # levels


def modifier(score: int) -> int:
    return (score - 10) // 2


def share(level: int, divisor: int) -> int:
    return level // divisor if divisor else 0


def xp_for(rules: HouseRules, level: int) -> int:
    if rules.xp_table:
        return (0, *rules.xp_table)[level - 1]
    return rules.xp_step * level * (level - 1)


def level_earned(rules: HouseRules, xp: int) -> int:
    return max((level for level in range(1, rules.max_level + 1) if xp_for(rules, level) <= xp), default=1)


def hp_gained(face: int, con_modifier: int) -> int:
    return max(1, face + con_modifier)


def refill(level: int) -> int:
    return 5 + level // 2


def bonus_dice(level: int) -> str:
    return "1d6" if level < 8 else "2d6kh1" if level < 15 else "3d6kh1"


def after_receiving(side: Side, count: int, kind: Side, amount: int) -> tuple[Side, int]:
    """Opposite points cancel, and the one that empties the count changes the side."""
    if kind == side:
        return side, count + amount
    return (side, count - amount) if amount < count else (kind, amount - count)


def aura_modifier(kind: Side, rating: int, action: Side) -> int:
    return rating**2 if action == kind else -(rating**2)
