"""Builds a pool of dice, rolls it, and pays for what went into it (M1, M3 to M5, M13)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from referee.kits.tabletop.api import Board, Character, Play, Roll
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.house_rules import HouseRules, house
from referee.rulesets.mouse_guard.model import SUCCESS, Part, Plan, Pool, Source, Throw
from referee.rulesets.mouse_guard.sheet import POOLS

HURT_DICE: Final = 2
_SPARED = (s.RESOURCES, s.CIRCLES)  # by injury and sickness


def throw(
    play: Play,
    plan: Plan,
    source: Source,
    *,
    ob: int | None = None,
    rival: str = "",
    extra: Sequence[Part] = (),
    recovering: bool = False,
    reason: str = "",
) -> Throw:
    """The plan must fit the sheet as it stands."""
    pool = pool_of(play.board, plan, extra, recovering=recovering)
    roll = draw(play, source, "pool", pool.dice)
    made = Throw(plan, source, faces(roll), ob or 0)
    play.tell(
        e.PoolRolled(
            plan.roller, roll, plan.skill, pool, plan.successes, made.successes, ob, rival, plan.natural, reason
        )
    )
    _pay(play, plan)
    return made


def draw(play: Play, source: Source, part: str, dice: int, steps: str = "") -> Roll:
    """From the source's own cause, so that who asks for these dice, and when, cannot change them."""
    theirs = replace(play, cause=source.cause, on_gms_word=source.on_gms_word)
    return theirs.draw(f"{dice}d6{steps}cs>={SUCCESS}", part)


def faces(roll: Roll) -> tuple[int, ...]:
    return tuple(die.face for die in roll.dice)


def source_of(play: Play) -> Source:
    return Source(play.cause, play.on_gms_word)


def pool_of(board: Board, plan: Plan, extra: Sequence[Part] = (), *, recovering: bool = False) -> Pool:
    roller, rules = board.characters[plan.roller], house(board)
    base = _base(rules, roller, plan)
    ailments = () if recovering or base.name in _SPARED else (s.INJURED, s.SICK)
    parts = (
        base,
        *_aids(rules, roller, plan),
        *extra,
        *(Part("condition", name, -1) for name in ailments if roller.has(s.CONDITIONS, name)),
    )
    bought = (Part("persona", "", plan.persona), Part("tap", "", s.current_nature(roller) * plan.tap))
    bought_dice, halved = tuple(part for part in bought if part.dice), base.source == "unskilled"
    return Pool(parts, True, bought_dice) if halved and rules.published_rules else Pool((*parts, *bought_dice), halved)


def gift(plan: Plan) -> list[Part]:
    """What a plan hands to its opponent in a versus test."""
    return [Part("hurt", plan.roller, HURT_DICE)] if plan.hurt else []


def _base(rules: HouseRules, roller: Character, plan: Plan) -> Part:
    home = s.home_of(roller, plan.skill)
    if s.NATURE in (plan.skill, plan.using) or (home is None and s.is_wild(roller)):
        return Part("rank", s.NATURE, s.current_nature(roller))
    if home:
        return Part("rank", home[1], roller.number(*home))
    if plan.skill in s.ABILITIES.names:
        return Part("rank", plan.skill, 0)
    ability = plan.using or rules.ability_behind(plan.skill) or s.HEALTH
    return Part("unskilled", ability, roller.number(s.ABILITIES, ability))


def _aids(rules: HouseRules, roller: Character, plan: Plan) -> Iterator[Part]:
    if plan.wise:
        yield Part("wise", plan.wise, 1)
    if plan.gear:
        yield Part("gear", plan.gear, 1)
    yield from (Part("help", helper.name, 1) for helper in plan.helpers)
    if plan.trait and (level := s.level(roller, plan.trait)) < s.TOP_LEVEL:
        yield Part("trait", plan.trait, 1 if rules.published_rules else level)
    if plan.impede:
        yield Part("impede", plan.impede, -1)
    if plan.dice:
        yield Part("stated", "", plan.dice)


def _pay(play: Play, plan: Plan) -> None:
    who = plan.roller
    POOLS.pay(play, e.PersonaSpent, who, s.PERSONA, plan.persona, plan.skill)
    POOLS.pay(play, e.NatureTapped, who, s.PERSONA, int(plan.tap), plan.skill)
    if plan.trait and s.level(play.board.characters[who], plan.trait) == 1:
        play.change(e.MouseTraitUsed, who, s.USED, plan.trait, 1, plan.skill)
    if against := plan.impede or plan.hurt:
        POOLS.gain(play, e.ChecksEarned, who, s.CHECKS, 1 if plan.impede else 2, against)
