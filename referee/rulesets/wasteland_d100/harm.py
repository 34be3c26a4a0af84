"""Damage from attacks and mishaps. The rulebook has no formula for armour, so that is the GM's or a house rule."""

from typing import Final

from referee.kits.tabletop.api import EVERYONE, HP, TO_GM, Change, GmAlerted, Play
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100.formulas import share
from referee.rulesets.wasteland_d100.house import house
from referee.rulesets.wasteland_d100.secrecy import tell_readers
from referee.rulesets.wasteland_d100.sheet import COUNTERS, DEFENCES
from referee.rulesets.wasteland_d100.weapons import Weapon

LEAST_SHARE_OF_DR: Final = 30  # per cent, which an attack must be able to deal


def roll(play: Play, roller: str, dice: str, weapon: str = "", *, halved: bool = False) -> int:
    result = play.draw(dice, "damage")
    play.tell(e.HarmDiceRolled(roller, result, weapon, halved))
    return max(result.total // 2 if halved else result.total, 0)


def strike(play: Play, attacker: str, foe: str, weapon: Weapon) -> None:
    amount = roll(play, attacker, weapon.dice, weapon.name)
    if weapon.most_damage * 100 < play.board.characters[foe].number(DEFENCES, "dr") * LEAST_SHARE_OF_DR:
        leave_to_gm(play, foe, amount, too_weak=True)
    else:  # The foe's player reads the reason, and may not have seen the attack.
        deal(play, e.BlowLanded, foe, amount, reason=attacker if play.to == EVERYONE else "")


def deal(
    play: Play, kind: Change, who: str, amount: int, *, least: int = 0, pierces: bool = False, reason: str = ""
) -> None:
    """Only the sheet's readers learn what came of it, so that no one can work out a closed sheet's armour."""
    character, armour = play.board.characters[who], house(play.board).armour
    dt, dr = (0 if pierces else character.number(DEFENCES, name) for name in ("dt", "dr"))
    if not character.has(COUNTERS, HP) or (armour == "gm" and (dt or dr)):
        leave_to_gm(play, who, amount, least=least)
        return
    through = share(max(amount - dt, 0), max(100 - dr, 0)) if armour == "percent" else amount - dt - dr
    lost = min(max(through, least), character.number(COUNTERS, HP))
    if not lost:
        tell_readers(play, who, e.BlowTurned(who))
    play.add(kind, who, COUNTERS, HP, -lost, reason)


def leave_to_gm(play: Play, who: str, amount: int | None, *, least: int = 0, too_weak: bool = False) -> None:
    character = play.board.characters[who]
    dt, dr = character.number(DEFENCES, "dt"), character.number(DEFENCES, "dr")
    play.turn.emit(e.HarmLeftToGm(who, amount, dt, dr, least, too_weak), TO_GM)
    play.turn.emit(GmAlerted("damage-due", who))
