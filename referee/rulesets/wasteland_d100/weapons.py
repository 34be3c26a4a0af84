"""A weapon, as the GM writes it on a sheet: "Pistol = 2d6+1 guns 4 ap"."""

import re
from typing import NamedTuple

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import Arguments, Character, Refusal
from referee.rulesets.wasteland_d100.sheet import READY, WEAPONS, entry_called

_DIE = r"(?:[1-9][0-9]?)?d(?:4|6|8|10|12|20)"
_DAMAGE = re.compile(rf"{_DIE}(?: ?\+ ?{_DIE}){{0,4}}(?: ?[+-] ?[0-9]{{1,3}})?(?![^\s,])", re.IGNORECASE)


class Weapon(NamedTuple):
    name: str
    dice: str
    test: str  # what an attack with it rolls, as it would be typed after /check
    ap: int | None

    @property
    def most_damage(self) -> int:
        parts = re.findall(r"([+-]?[0-9]*)(?:d([0-9]+))?", self.dice)
        return sum(int(count.lstrip("+") or 1) * int(sides or 1) for count, sides in parts if count or sides)


def read(character: Character, name: str) -> Weapon:
    text = character.text(WEAPONS, name)
    if (damage := _DAMAGE.match(text)) is None:
        raise Refusal("bad-weapon", entry=name)
    words = Arguments.of(text[damage.end() :])
    ap = phrases.counted(words, "ap")
    return Weapon(name, damage[0].replace(" ", "").lower(), words.raw().strip(", "), ap)


def wielded(character: Character) -> str:
    """The one that the sheet says is ready, or else the only one but "unarmed", or else that. Empty if unclear."""
    unarmed = entry_called(character, WEAPONS, "unarmed")
    arms = [name for name in character.entries(WEAPONS) if name != unarmed]
    chosen = entry_called(character, WEAPONS, character.text(READY, "wielding"))
    return chosen or (arms[0] if len(arms) == 1 else "" if arms else unarmed)
