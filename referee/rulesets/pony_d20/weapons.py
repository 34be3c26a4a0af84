"""Reads a weapon as sheets and game files write it: "1d8+1 ranged, attack +1"."""

import re
from typing import Final

from referee.rulesets.pony_d20.house import DICE, Reach, Weapon

REACHES: Final[dict[str, Reach]] = {"melee": "melee", "ranged": "ranged", "thrown": "thrown"}

_SIDES = "|".join(map(str, DICE))
_DICE = re.compile(rf"(?<!\S)([1-9][0-9]?)?d({_SIDES})(?: ?([+-]) ?([0-9]{{1,3}}))?(?!\S)")
_ATTACK = re.compile(r"(?<!\S)attack ?([+-]?[0-9]{1,3})(?!\S)")


def read_weapon(text: str) -> Weapon | None:
    """Its parts may come in any order, and all but the dice may be left out."""
    text = re.sub(r"[\s,;()]+", " ", text.lower().replace("\u2212", "-"))
    dice, attack = _DICE.search(text), _ATTACK.search(text)
    rest = _ATTACK.sub("", _DICE.sub("", text, count=1), count=1).strip() or "melee"
    if dice is None or rest not in REACHES:
        return None
    count, sides, sign, extra = dice.groups("")
    return Weapon(f"{count or 1}d{sides}{sign}{extra}", REACHES[rest], int(attack[1]) if attack else 0)


def read_die(text: str) -> int | None:
    """The sides of "d8", "1d8" or "8"."""
    found = re.fullmatch(rf"(?:1?d)?({_SIDES})", text.strip().lower())
    return int(found[1]) if found else None
