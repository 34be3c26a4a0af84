"""An attack, and the damage of a hit."""

from dataclasses import dataclass

from referee.kits.tabletop.api import Arguments, Character, Command, GmAlerted, Hint, Play, Refusal
from referee.kits.tabletop.events import HarmSeen
from referee.kits.tabletop.sheet import COUNTERS, HP
from referee.log.record import EVERYONE
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20 import lists, modifiers, rolling
from referee.rulesets.pony_d20.events import Term
from referee.rulesets.pony_d20.house import Reach, Weapon
from referee.rulesets.pony_d20.scene import rules_of
from referee.rulesets.pony_d20.sections import ATTACK, DAMAGE, DEFENSE_NAMES, SURPRISED
from referee.rulesets.pony_d20.weapons import REACHES, read_weapon

_SURPRISE = dict.fromkeys((SURPRISED, "flat-footed", "flatfooted"), True)
_UNARMED = "unarmed"


@dataclass
class _Aim:
    """The words that only an attack has."""

    play: Play
    weapons: dict[str, Weapon]
    defender: Character | None = None
    weapon: str = ""
    reach: Reach | None = None
    defense: str = ""
    surprised: bool = False
    is_improvised: bool = False

    def take(self, words: Arguments) -> bool:
        defenses = {f"{word} {name}": each for word in rolling.AGAINST for name, each in DEFENSE_NAMES.items()}
        if not self.defender and self._is_defender_next(words):
            self.defender = self.play.named(words)
        elif not self.weapon and (weapon := self._take_weapon(words)):
            self.weapon = weapon
        elif not self.reach and (reach := words.take(REACHES)):
            self.reach = reach
        elif not self.defense and (defense := words.take(defenses, by_first_word=False)):
            self.defense = defense
        elif words.take(_SURPRISE, by_first_word=False):
            self.surprised = True
        else:
            return False
        return True

    def _is_defender_next(self, words: Arguments) -> bool:
        """The first word of a name will do, unless it is the name of a weapon."""
        is_weapon = words.copy().take(self.weapons, by_first_word=False)
        return words.copy().take(self.play.known(), by_first_word=not is_weapon) is not None

    def _take_weapon(self, words: Arguments) -> str | None:
        """One from the sheet, or else the dice of one that is improvised."""
        if name := words.take({each: each for each in (*self.weapons, _UNARMED)}):
            return name
        if improvised := read_weapon(words.copy().word()):
            words.word()
            self.weapons[improvised.dice], self.is_improvised = improvised, True
            return improvised.dice
        return None


def attack(play: Play, words: Arguments) -> None:
    attacker = play.character()
    aim = _Aim(play, lists.weapons_of(rules_of(play.board), attacker))
    said = rolling.declared(words, aim.take)
    _require_clear(play, attacker, aim, said, words)
    name = aim.weapon or _only_weapon(attacker, aim)
    weapon = aim.weapons.get(name)
    reach = aim.reach or (weapon.reach if weapon else "melee")

    of_sheet = [*modifiers.attack(attacker, reach), Term("weapon", weapon.attack if weapon else 0)]
    roll, terms = rolling.roll_d20(play, attacker, of_sheet, said, ATTACK)
    defense, target, shown = "", said.target, said.target
    if aim.defender and target is None:
        defense = aim.defense or rules_of(play.board).attacks_against
        target = _defense(play, aim.defender, defense, surprised=aim.surprised)
        shown = target if aim.defender.is_open_to(play.to) else None
    hit = None if target is None else roll.total >= target
    defender = aim.defender.name if aim.defender else ""
    play.tell(
        e.PonyAttackRolled(
            attacker.name,
            roll,
            defender,
            name,
            reach,
            terms,
            said.nature,
            defense,
            aim.surprised,
            shown,
            hit,
            said.reason,
        )
    )
    if weapon and hit is not False:
        amount = _roll_damage(play, attacker, weapon, reach)
        if aim.defender:
            _deal(play, attacker, aim.defender, amount)
            if aim.is_improvised and not play.is_gm:
                play.turn.emit(GmAlerted("improvised-weapon", attacker.name))
    elif hit and aim.defender:
        play.turn.emit(GmAlerted("damage-due", aim.defender.name))


def _require_clear(play: Play, attacker: Character, aim: _Aim, said: rolling.Declared, left: Arguments) -> None:
    if (written := left.copy().word()).strip(".!") and not (aim.defender and aim.weapon):
        options = [*([] if aim.defender else play.known()), *([] if aim.weapon else (*aim.weapons, _UNARMED))]
        raise Refusal("unknown", what="target-or-weapon", written=written, hint=Hint(written, options))
    if (aim.defense or aim.surprised) and (said.target is not None or not aim.defender):
        raise Refusal("whose-defense")
    if aim.defender and aim.defender.name == attacker.name:
        raise Refusal("attacks-self", character=attacker.name)
    if aim.defender and not play.is_gm:
        # Either would let a player wound another character with no one the wiser, or on terms of their own.
        play.require_witness()
        if said.target is not None:
            raise Refusal("defense-is-on-the-sheet", character=aim.defender.name)


def _only_weapon(attacker: Character, aim: _Aim) -> str:
    """With none, the attack is rolled and its damage is left to the GM."""
    fitting = [name for name, each in aim.weapons.items() if aim.reach in (None, each.reach)]
    if len(fitting) > 1:
        raise Refusal("which-weapon", character=attacker.name, options=", ".join(fitting))
    return fitting[0] if fitting else ""


def _defense(play: Play, defender: Character, name: str, *, surprised: bool) -> int:
    total = modifiers.defense(rules_of(play.board), defender, name, surprised=surprised)
    if not defender.is_open_to(play.to):
        play.turn.emit(e.DefenseConsulted(defender.name, name, total))
    if modifiers.says_nothing_of(defender, name):
        play.turn.emit(GmAlerted("no-defense-written", defender.name))
    return total


def _roll_damage(play: Play, attacker: Character, weapon: Weapon, reach: Reach) -> int:
    terms = rolling.as_shown(play, attacker, modifiers.damage(rules_of(play.board), attacker, reach), DAMAGE)
    roll = play.draw(rolling.with_terms(weapon.dice, terms), "damage")
    play.tell(e.WeaponDamageRolled(attacker.name, roll, tuple(terms)))
    return max(roll.total, 0)


def _deal(play: Play, attacker: Character, defender: Character, amount: int) -> None:
    """Hit points stop at 0. A refusal would tell that a sheet has none, so only the GM hears of that."""
    lost = min(amount, defender.number(COUNTERS, HP))
    if defender.readers != EVERYONE or not lost:
        play.tell(HarmSeen(defender.name, amount))
    if not defender.has(COUNTERS, HP):
        play.turn.emit(GmAlerted("no-hp-written", defender.name))
    by = "" if play.is_kept_from_readers(defender) else attacker.name
    play.add(e.AttackWoundTaken, defender.name, COUNTERS, HP, -lost, by)


COMMANDS = (Command("attack", attack, rolls=True, takes_turn=True, aliases=("atk",)),)
