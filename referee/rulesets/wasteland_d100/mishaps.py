"""What a fumble brings."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from referee.kits.tabletop.api import Character, GmAlerted, Play
from referee.rulesets.wasteland_d100 import action, conditions, harm, weapons
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100 import sheet as s
from referee.rulesets.wasteland_d100.house import house
from referee.rulesets.wasteland_d100.percentile import D100
from referee.rulesets.wasteland_d100.scene import scene_of
from referee.rulesets.wasteland_d100.secrecy import tell_readers
from referee.rulesets.wasteland_d100.state import Attempt

JAMMED: Final = "jammed"
Attack = Attempt | None  # the one that fumbled, if it was an attack


def roll(play: Play, character: Character, attack: Attack = None) -> None:
    result = play.draw(D100, "mishap")
    play.tell(e.MishapRolled(character.name, result))
    befall(play, character, result.total, attack)


def befall(play: Play, character: Character, face: int, attack: Attack = None) -> None:
    for faces, (mishap, effect) in _TABLE.items():
        if face in faces:
            play.tell(e.MishapBefell(character.name, mishap, "", attack is not None))
            effect(play, character, attack)
            return
    text = next((row.text for row in house(play.board).mishap_rows if row.first <= face <= row.last), "")
    play.tell(e.MishapBefell(character.name, "own" if text else "narrated", text, attack is not None))
    play.turn.emit(GmAlerted("mishap-due", character.name))


def _lose_heart(play: Play, character: Character, attack: Attack) -> None:
    task = scene_of(play.board).tasks.get(character.name)
    if task and task.invested:
        tell_readers(play, character.name, e.LongTaskSetBack(character.name, replace(task, invested=0)))
    conditions.begin(play, character.name, s.RATTLED)


def _fall(play: Play, character: Character, attack: Attack) -> None:
    conditions.end(play, character.name, s.CROUCHING)
    conditions.begin(play, character.name, s.PRONE)
    harm.deal(play, e.MishapHurt, character.name, harm.roll(play, character.name, "1d4-1"), least=1)


def _reverse(play: Play, character: Character, attack: Attack) -> None:
    """Only the GM knows who stands where."""
    if attack:
        play.turn.emit(e.AttackStrayed(character.name, attack))
    play.turn.emit(GmAlerted("stray-due" if attack else "mishap-due", character.name))


def _jam(play: Play, character: Character, attack: Attack) -> None:
    if attack and attack.weapon and attack.weapon != s.entry_called(character, s.WEAPONS, "unarmed"):
        play.change(e.WeaponJammed, character.name, s.FAULTS, attack.weapon, JAMMED)
    play.turn.emit(GmAlerted("mishap-due", character.name))


def _clatter(play: Play, character: Character, attack: Attack) -> None:
    action.forfeit(play, character.name)
    play.turn.emit(GmAlerted("noise-made", character.name))


def _hit_self(play: Play, character: Character, attack: Attack) -> None:
    name = (attack.weapon if attack else "") or weapons.wielded(character)
    if character.has(s.CONDITIONS, s.IMMOBILE):
        harm.deal(play, e.MishapHurt, character.name, harm.roll(play, character.name, "1d6+3"))
    elif character.has(s.WEAPONS, name):
        amount = harm.roll(play, character.name, weapons.read(character, name).dice, name, halved=True)
        harm.deal(play, e.MishapHurt, character.name, amount)
    else:
        harm.leave_to_gm(play, character.name, None)


def _anvil(play: Play, character: Character, attack: Attack) -> None:
    harm.deal(play, e.MishapHurt, character.name, harm.roll(play, character.name, "1d10"), pierces=True)


_TABLE: Final[dict[range, tuple[str, Callable[[Play, Character, Attack], None]]]] = {
    range(1, 6): ("rattled", _lose_heart),
    range(6, 11): ("fall", _fall),
    range(11, 16): ("reverse", _reverse),
    range(16, 21): ("jam", _jam),
    range(21, 26): ("clatter", _clatter),
    range(26, 31): ("own-weapon", _hit_self),
    range(96, 101): ("anvil", _anvil),
}
