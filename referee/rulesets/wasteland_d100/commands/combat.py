"""Attacks, the mishaps that befall them, and the PipBuck."""

from msgspec.structs import replace

from referee.kits.tabletop import phrases, rounds
from referee.kits.tabletop.api import Arguments, Character, Command, Play, Refusal
from referee.rulesets.wasteland_d100 import action, amounts, attempts, conditions, mishaps, targets, weapons
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100 import sheet as s
from referee.rulesets.wasteland_d100.house import require
from referee.rulesets.wasteland_d100.scene import scene_of
from referee.rulesets.wasteland_d100.secrecy import glimpse
from referee.rulesets.wasteland_d100.state import Attempt, Basis
from referee.rulesets.wasteland_d100.weapons import Weapon

_BEFORE_A_WEAPON = ("with", "my", "her", "his", "their", "the", "a", "an")


def attack(play: Play, words: Arguments) -> None:
    if words.copy().take(play.known(), by_first_word=False) is None:
        words.skip("the", "at")
    character, foe = play.character(), play.named(words)
    if foe.name == character.name:
        raise Refusal("attacks-self")
    named = _named_weapon(character, words)  # before its name can be taken for a number
    ap, reason = amounts.ap_and_reason(words)
    terms, needed = targets.read_numbers(play, words)
    weapon = _weapon(character, named or _named_weapon(character, words), words)
    basis = _basis(character, weapon, words)
    spared, beside = targets.read_manner(play, words, basis)
    words.end()
    if weapon and (fault := s.entry_called(character, s.FAULTS, weapon.name)):
        raise Refusal("weapon-faulty", entry=weapon.name, fault=character.text(s.FAULTS, fault))
    if weapon and ap is not None and ap < (weapon.ap or 0) and not play.is_gm:
        raise Refusal("cost-on-sheet", entry=weapon.name)
    play.require_witness()
    action.begin(play, character.name)
    name = weapon.name if weapon else ""
    action.pay(play, character.name, weapon.ap if weapon and ap is None else ap, name or basis.name)
    attempts.make(play, character.name, Attempt(basis, terms, needed, spared, beside, reason, foe.name, name))


def _named_weapon(character: Character, words: Arguments) -> str:
    """Nothing is taken unless a weapon of the sheet's comes next."""
    arms, trial = {name: name for name in character.entries(s.WEAPONS)}, words.copy()
    phrases.skip_all(trial, *_BEFORE_A_WEAPON)
    if trial.take(arms) is None:
        return ""
    phrases.skip_all(words, *_BEFORE_A_WEAPON)
    return words.one_of(arms, "weapon")


def _weapon(character: Character, name: str, words: Arguments) -> Weapon | None:
    """None where "with" names a skill, or the sheet has no weapon: the damage is then for the GM to deal."""
    phrases.skip_all(words)
    if not name and not words.skip("with"):
        name = weapons.wielded(character)
        if not name and character.entries(s.WEAPONS):
            raise Refusal("which-weapon")
    return weapons.read(character, name) if name else None


def _basis(character: Character, weapon: Weapon | None, words: Arguments) -> Basis:
    phrases.skip_all(words)
    is_typed = words.skip("using") or not (weapon and weapon.test)
    basis = targets.read_basis(character, Arguments.of(weapon.test) if weapon and not is_typed else words)
    if basis.kind == "save":
        raise Refusal("save-is-no-attack")
    return basis


def stray(play: Play, words: Arguments) -> None:
    """The GM says who stands nearest to one whose attack went astray."""
    character = play.subject(words)
    who, attempt = character.name, scene_of(play.board).strays.get(character.name)
    if attempt is None:
        raise Refusal("no-stray", character=who)
    phrases.skip_all(words, "at", "to", ":")
    foe = "" if words.skip("none", "nobody", "nopony") else play.named(words).name
    if foe == who:
        raise Refusal("attacks-self")
    play.tell(e.StrayAttackSettled(who, foe))
    if foe:
        attempts.make(play, who, replace(attempt, foe=foe, reason=""))  # the first may have been secret
        return
    action.forfeit(play, who)
    if play.board.is_turn_of(who):
        rounds.end_turn(play, who)


def mishap(play: Play, words: Arguments) -> None:
    """Rolled, or the row that the GM picks."""
    character, face = play.subject(words), words.maybe_number(1, 100)
    if face is None:
        mishaps.roll(play, character)
    else:
        mishaps.befall(play, character, face)


def unjam(play: Play, words: Arguments) -> None:
    character = play.character()
    ap, reason = amounts.ap_and_reason(words)
    jammed = [name for name, fault in character.entries(s.FAULTS).items() if str(fault).casefold() == mishaps.JAMMED]
    if not jammed:
        raise Refusal("nothing-jammed", character=character.name)
    name = words.one_of(jammed, "jammed-weapon") if words or len(jammed) > 1 else jammed[0]
    action.begin(play, character.name)
    glimpse(play, character.name, "unjam")
    action.pay(play, character.name, ap, name)
    play.change(e.WeaponUnjammed, character.name, s.FAULTS, name, None, reason)


def sats(play: Play, words: Arguments) -> None:
    require(play.board, "pipbuck")
    character = play.character()
    who, leaves = character.name, words.skip("off", "out", "exit", "leave")
    if not (leaves or character.has(s.PIPBUCK, s.SATS)):
        raise Refusal("no-sats", character=who)
    if character.has(s.CONDITIONS, s.IN_SATS) != leaves:
        raise Refusal("no-change")
    if leaves:
        glimpse(play, who, "leave-sats")
        conditions.end(play, who, s.IN_SATS)
        return
    words.skip("on", "enter")
    if character.has(s.CONDITIONS, s.RECHARGING):
        raise Refusal("sats-recharging")
    action.begin(play, who)
    glimpse(play, who, "enter-sats")
    action.pay_pipbuck(play, who, s.SATS_ENTRY)
    conditions.begin(play, who, s.IN_SATS)


def recharge(play: Play, words: Arguments) -> None:
    require(play.board, "pipbuck")
    who = play.subject(words).name
    seconds, reason = amounts.length_and_reason(play, words)
    if seconds is None:
        raise Refusal("missing", what="length")
    conditions.end(play, who, s.IN_SATS)
    conditions.begin(play, who, s.RECHARGING, reason)
    conditions.set_clock(play, who, s.RECHARGING, seconds)


def pipbuck(play: Play, words: Arguments) -> None:
    require(play.board, "pipbuck")
    character = play.character()
    function = phrases.entry(character, s.PIPBUCK, words, "function")
    if function in (s.SATS, s.SATS_ENTRY):
        sats(play, words)
        return
    action.require_awake(play, character.name)
    play.tell(e.PipbuckUsed(character.name, function, words.reason()))
    action.pay_pipbuck(play, character.name, function)


COMMANDS = (
    Command("attack", attack, rolls=True, takes_turn=True),
    Command("unjam", unjam),
    Command("sats", sats),
    Command("pipbuck", pipbuck),
    Command("stray", stray, gm_only=True),
    Command("mishap", mishap, gm_only=True),
    Command("recharge", recharge, gm_only=True),
)
