"""Holds a plan against the sheets (M4, M5). Whether a wise, a trait or help fits the story is the GM's to say."""

from collections.abc import Callable, Mapping
from typing import Final

from msgspec.structs import replace

from referee.kits.tabletop.api import Board, Character, Hint, Play, Refusal, Section
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.model import Helper, Plan
from referee.rulesets.mouse_guard.scene import scene_of


def fitted(board: Board, plan: Plan) -> Plan:
    """With each name as the sheet spells it. Its helpers are checked apart, since their sheets may be closed."""
    for check in _CHECKS.values():
        plan = check(board, board.characters[plan.roller], plan)
    return plan


def trimmed(play: Play, plan: Plan) -> Plan:
    """A plan that was made earlier, less whatever can no longer be had."""
    board, blank, dropped = play.board, Plan(plan.roller, plan.skill), []
    roller = board.characters[plan.roller]
    for field, check in _CHECKS.items():
        try:
            plan = check(board, roller, plan)
        except Refusal:
            plan = replace(plan, **{field: getattr(blank, field)})
            dropped.append(field)
    helpers = tuple(found for each in plan.helpers if (found := able(board, plan, each)))
    if dropped := dropped + ["helpers"] * (len(helpers) < len(plan.helpers)):
        play.turn.emit(e.PlanTrimmed(plan.roller, tuple(dropped)), roller.readers)
    return replace(plan, helpers=helpers)


def take_offers(play: Play, roller: str) -> dict[str, Helper]:
    """The help that waits for this roller's next test, by helper."""
    if offers := scene_of(play.board).offers.get(roller, {}):
        play.turn.emit(e.PawsTaken(roller))
    return offers


def helping(board: Board, plan: Plan, helper: Helper) -> Helper:
    """Abilities help abilities; skills and wises help skills and wises."""
    character, rolled = board.characters[helper.name], _rolled(board.characters[plan.roller], plan)
    if helper.name == plan.roller or character.retired:
        raise Refusal("cannot-help", character=helper.name)
    name = s.match(helper.skill, s.rated(character)) if helper.skill else rolled
    if (home := s.home_of(character, name)) is None:
        raise Refusal("help-with-what", character=helper.name, skill=helper.skill or rolled)
    if (home[0] is s.ABILITIES) != (rolled in s.ABILITIES.names):
        raise Refusal("wrong-help", skill=home[1], rolled=rolled)
    return Helper(helper.name, home[1])


def able(board: Board, plan: Plan, helper: Helper) -> Helper | None:
    try:
        return helping(board, plan, helper)
    except Refusal:
        return None


def held(board: Board, character: Character, section: Section, written: str) -> str:
    """One of its wises, traits or pieces of gear."""
    names = [name for name, count in character.entries(section).items() if count]
    if not (name := s.match(written, names) or s.match(s.bare(written), names)):
        hint = Hint(written, names) if names else ""
        raise Refusal("not-on-sheet", character=character.name, kind=section.word, written=written, hint=hint)
    if section is not s.WISES and s.is_lost(scene_of(board).lost, character, name):
        raise Refusal("disarmed", character=character.name, thing=name)
    return name


def _rolled(roller: Character, plan: Plan) -> str:
    return (
        s.NATURE if plan.using == s.NATURE or (s.is_wild(roller) and not s.home_of(roller, plan.skill)) else plan.skill
    )


def _wise(board: Board, roller: Character, plan: Plan) -> Plan:
    wise = plan.wise and held(board, roller, s.WISES, plan.wise)
    if wise and wise == plan.skill:
        raise Refusal("given-twice", entry=wise)
    return replace(plan, wise=wise)


def _gear(board: Board, roller: Character, plan: Plan) -> Plan:
    return replace(plan, gear=plan.gear and held(board, roller, s.GEAR, plan.gear))


def _trait(board: Board, roller: Character, plan: Plan) -> Plan:
    trait = plan.trait and held(board, roller, s.TRAITS, plan.trait)
    if trait and s.level(roller, trait) != 2 and s.is_used(roller, trait):
        raise Refusal("trait-used", character=roller.name, trait=trait)
    return replace(plan, trait=trait)


def _against(board: Board, roller: Character, written: str, *others: str) -> str:
    trait = written and held(board, roller, s.TRAITS, written)
    if trait and any(others):
        raise Refusal("trait-twice")
    return trait


def _impede(board: Board, roller: Character, plan: Plan) -> Plan:
    same = s.match(plan.impede, [plan.trait]) if plan.impede and plan.trait else ""
    return replace(plan, impede=_against(board, roller, plan.impede, same))


def _hurt(board: Board, roller: Character, plan: Plan) -> Plan:
    same = s.match(plan.hurt, [plan.trait]) if plan.hurt and plan.trait else ""
    return replace(plan, hurt=_against(board, roller, plan.hurt, same, plan.impede))


def _persona(board: Board, roller: Character, plan: Plan) -> Plan:
    require_persona(roller, plan.persona)
    return plan


def _tap(board: Board, roller: Character, plan: Plan) -> Plan:
    require_persona(roller, plan.persona + plan.tap)
    return plan


def require_persona(roller: Character, needed: int) -> None:
    if roller.number(s.POINTS, s.PERSONA) < needed:
        raise Refusal("not-enough", character=roller.name, entry=s.PERSONA, needed=needed)


_CHECKS: Final[Mapping[str, Callable[[Board, Character, Plan], Plan]]] = {
    "wise": _wise,
    "gear": _gear,
    "trait": _trait,
    "impede": _impede,
    "hurt": _hurt,
    "persona": _persona,
    "tap": _tap,
}
