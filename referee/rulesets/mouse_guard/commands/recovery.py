"""Conditions: how they come, and how they go (M12 to M14)."""

from typing import Final

from msgspec.structs import replace

from referee.kits.tabletop.api import Arguments, Character, Command, Play, Refusal
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import judging, nature, pool, rights
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.commands import rolling
from referee.rulesets.mouse_guard.conflict import actions, teams
from referee.rulesets.mouse_guard.declaring import COUNTS, Declaration, tidied
from referee.rulesets.mouse_guard.house_rules import house
from referee.rulesets.mouse_guard.scene import scene_of
from referee.rulesets.mouse_guard.sheet import POOLS

REMEDIES: Final = {  # each test, with its Ob
    s.HUNGRY: dict.fromkeys(("harvester", "cook", "brewer", "baker", s.RESOURCES), 1),
    s.ANGRY: {s.WILL: 2},
    s.TIRED: {s.RESOURCES: 2, s.HEALTH: 3},
    s.INJURED: {"healer": 3, s.HEALTH: 4},
    s.SICK: {"healer": 3, s.WILL: 4},
}
COSTS: Final = {"gm": 2, "players": 1}  # checks, by whose turn it is


def recover(play: Play, words: Arguments) -> None:
    """The roller's own condition, or that of the mouse that they name."""
    named = words.take(play.known())
    roller = play.allowed(named) if named and play.is_gm and not play.acting else play.character()
    patient, reason = play.allowed(named or roller), words.reason(COUNTS)
    if not rights.may_read(play, patient):
        raise Refusal("sheet-closed", character=patient.name)
    words.skip("from")
    condition = words.need(s.CONDITIONS.spellings, "condition")
    _require_next(play, patient, condition)
    if words.skip("lose"):
        _lose_rank(play, patient, condition, words)
        return
    words.skip("with", "by")
    said = Declaration(tidied(words))
    skill = _remedy(condition, said.head, is_own=roller.name == patient.name)
    plan = rolling.ready(play, said.plan(play, roller.name, skill))
    _begin_try(play, roller, patient, condition)
    ob = REMEDIES[condition][skill]
    throw = pool.throw(play, plan, pool.source_of(play), ob=ob, recovering=True, reason=reason)
    contest = replace(judging.of_one(play, throw), purpose="recovery", subject=patient.name, detail=condition)
    judging.carry_on(play, contest)


def damage(play: Play, words: Arguments) -> None:
    _on_the_gms_word(play, words, harms=True)


def heal(play: Play, words: Arguments) -> None:
    _on_the_gms_word(play, words, harms=False)


def afflict(play: Play, characters: list[Character], words: Arguments, reason: str, *, harms: bool = True) -> None:
    before = play.board.characters
    while words:
        condition = words.need(s.CONDITIONS.spellings, "condition")
        words.skip(",")
        words.skip("and")
        for each in characters:
            kind = e.MouseAfflicted if harms else e.MouseRelieved
            play.change(kind, each.name, s.CONDITIONS, condition, harms or None, reason)
    if play.board.characters == before:
        raise Refusal("no-change")


def _on_the_gms_word(play: Play, words: Arguments, *, harms: bool) -> None:
    """A number is disposition, as a weapon's own effect may call for. Anything else is a condition."""
    characters, reason = play.several(words), words.reason()
    if not words:
        raise Refusal("missing", what="harm")
    if (amount := words.maybe_number(1)) is None:
        afflict(play, characters, words, reason, harms=harms)
        return
    conflict = teams.conflict_at(play, "scripts", "revealed", "effects")
    named = {teams.named(Arguments.of(f'"{each.name}"'), conflict.standing, "member").name for each in characters}
    for team in (each for each in conflict.standing if each.name in named):
        if actions.shift(play, team, -amount if harms else amount, reason) == team.disposition:
            raise Refusal("no-change")


def _require_next(play: Play, patient: Character, condition: str) -> None:
    if not patient.has(s.CONDITIONS, condition):
        raise Refusal("no-such-condition", character=patient.name, condition=condition)
    tried = scene_of(play.board).session.tried if house(play.board).recovery_order == "tried" else ()
    for earlier in s.CONDITIONS.names[: s.CONDITIONS.names.index(condition)]:
        if patient.has(s.CONDITIONS, earlier) and (patient.name, earlier) not in tried:
            raise Refusal("recover-in-order", character=patient.name, condition=earlier)


def _remedy(condition: str, words: Arguments, *, is_own: bool) -> str:
    remedies = {name: name for name in REMEDIES[condition] if is_own or name not in (s.WILL, s.HEALTH)}
    if not remedies:
        raise Refusal("own-remedy", condition=condition)
    if skill := words.take(remedies) or (len(remedies) == 1 and next(iter(remedies))):
        return skill
    raise Refusal("which-remedy", condition=condition, names=", ".join(remedies))


def _begin_try(play: Play, roller: Character, patient: Character, condition: str) -> None:
    """Whoever rolls pays, unless that is an NPC."""
    session = scene_of(play.board).session
    if session.stage not in COSTS:
        raise Refusal("not-in-a-turn")
    if play.is_secret_from_readers(patient):
        raise Refusal("in-the-thread")
    if (patient.name, condition) in session.tried:
        raise Refusal("already-tried", character=patient.name, condition=condition)
    play.turn.emit(e.RecoveryTried(patient.name, condition))
    if not (payer := patient if roller.is_npc else roller).is_npc:
        POOLS.pay(play, e.ChecksSpent, payer.name, s.CHECKS, COSTS[session.stage], condition)


def _lose_rank(play: Play, patient: Character, condition: str, words: Arguments) -> None:
    play.require_gm()
    ability = words.one_of(s.ABILITIES.names, "ability")
    if condition not in (s.INJURED, s.SICK):
        raise Refusal("which-remedy", condition=condition, names=", ".join(REMEDIES[condition]))
    if patient.number(s.ABILITIES, ability) <= (ability in (s.WILL, s.HEALTH)):
        raise Refusal("no-rank-to-lose", ability=ability)
    play.add(e.MouseScarred, patient.name, s.ABILITIES, ability, -1, condition)
    play.change(e.MouseRelieved, patient.name, s.CONDITIONS, condition, None)
    nature.take_stock(play, patient.name, ability)


COMMANDS = (
    Command("recover", recover, rolls=True),
    Command("damage", damage, gm_only=True, aliases=("condition",)),
    Command("heal", heal, gm_only=True, aliases=("cure",)),
)
