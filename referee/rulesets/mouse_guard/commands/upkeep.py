"""What a mouse may do between tests: with its traits, its tax, its skills and its points (M2, M9, M11, M12)."""

from typing import Final

from referee.kits.tabletop import events as kit
from referee.kits.tabletop.api import Arguments, Character, Command, Play, Refusal
from referee.rulesets.mouse_guard import advancement, nature
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.house_rules import MAX_POINTS
from referee.rulesets.mouse_guard.scene import scene_of
from referee.rulesets.mouse_guard.sheet import POOLS

RECHARGE_COSTS: Final = {1: 2, 3: 4}  # checks, by the trait's level
RAISE_COST: Final = 3
_SPENDABLE = {written: name for written, name in s.POINTS.spellings.items() if name != s.TAX}
_SOOTHED = {written: name for written, name in s.CONDITIONS.spellings.items() if name not in (s.INJURED, s.SICK)}


def recharge(play: Play, words: Arguments) -> None:
    mouse, trait = _trait(play, words)
    if not s.is_used(mouse, trait) or s.level(mouse, trait) not in RECHARGE_COSTS:
        raise Refusal("trait-not-used", trait=trait)
    POOLS.pay(play, e.ChecksSpent, mouse.name, s.CHECKS, RECHARGE_COSTS[s.level(mouse, trait)], "recharge")
    play.change(e.MouseTraitRecharged, mouse.name, s.USED, trait, None)


def raise_trait(play: Play, words: Arguments) -> None:
    mouse, trait = _trait(play, words)
    if s.level(mouse, trait) == s.TOP_LEVEL:
        raise Refusal("trait-at-top", trait=trait)
    POOLS.pay(play, e.ChecksSpent, mouse.name, s.CHECKS, RAISE_COST, "raise")
    play.add(e.MouseTraitRaised, mouse.name, s.RAISED, trait, 1, str(s.level(mouse, trait) + 1))


def prologue(play: Play, words: Arguments) -> None:
    mouse, session = play.subject(words), scene_of(play.board).session
    words.reason()
    if session.stage != "setup" or session.narrator is not None or mouse.seat is None:
        raise Refusal("no-prologue-now")
    if mouse.seat == session.last_narrator:
        raise Refusal("prologue-twice")
    burdens = [name for name in dict.fromkeys(_SOOTHED.values()) if mouse.has(s.CONDITIONS, name)]
    burdens += [s.TAX] * bool(mouse.number(s.POINTS, s.TAX))
    relief = words.need({**_SOOTHED, s.TAX: s.TAX, "nothing": "", "none": ""}, "relief") if words or burdens else ""
    if relief and relief not in burdens:
        raise Refusal("no-change")
    play.announce(e.PrologueGiven(mouse.name, mouse.seat))
    if relief == s.TAX:
        nature.clear_tax(play, mouse.name, "prologue", 1)
    elif relief:
        play.change(e.MouseRecovered, mouse.name, s.CONDITIONS, relief, None, "prologue")


def deplete(play: Play, words: Arguments) -> None:
    mouse = play.subject(words)
    words.skip(s.NATURE)
    if not (mouse.number(s.POINTS, s.TAX) and mouse.number(s.ABILITIES, s.NATURE)):
        raise Refusal("no-tax", character=mouse.name)
    play.add(e.NatureLost, mouse.name, s.ABILITIES, s.NATURE, -1, "given-up")
    nature.clear_tax(play, mouse.name, "given-up", 1)
    nature.take_stock(play, mouse.name, s.NATURE)


def missed(play: Play, words: Arguments) -> None:
    for mouse in play.several(words):
        if mouse.name in scene_of(play.board).session.returned:
            raise Refusal("no-change")
        if not mouse.number(s.POINTS, s.TAX):
            raise Refusal("no-tax", character=mouse.name)
        play.turn.emit(e.MissedSessionNoted(mouse.name))
        nature.clear_tax(play, mouse.name, "missed", 1)


def forget(play: Play, words: Arguments) -> None:
    mouse = play.subject(words)
    skill = words.one_of(mouse.entries(s.SKILLS), "skill")
    if len(mouse.entries(s.SKILLS)) < s.MAX_SKILLS:
        raise Refusal("room-to-spare", most=s.MAX_SKILLS)
    play.change(e.MouseSkillForgotten, mouse.name, s.SKILLS, skill, None)
    advancement.wipe(play, mouse.name, skill)
    advancement.open_skills(play, mouse.name)


def spend(play: Play, words: Arguments) -> None:
    """It buys no dice and no test, so it is refused where the player most likely wants those."""
    mouse, reason = play.subject(words), words.reason()
    amount, name = _amount_of_points(words)
    throws = (throw for contest in scene_of(play.board).contests.values() for throw in contest.throws)
    if name == s.FATE and any(each.plan.roller == mouse.name and "fate" in each.offered for each in throws):
        raise Refusal("spend-on-sixes")
    if not (reason or play.is_gm):
        raise Refusal("spend-on-what")
    POOLS.pay(play, kit.PointsSpent, mouse.name, name, amount, reason)


def award(play: Play, words: Arguments) -> None:
    mice, reason = play.several(words), words.reason()
    amount, name = _amount_of_points(words)
    for each in mice:
        play.add(kit.PointsAwarded, each.name, s.POINTS, name, amount, reason)


def _amount_of_points(words: Arguments) -> tuple[int, str]:
    amount = words.maybe_number(1, MAX_POINTS) or words.last_number(1, MAX_POINTS) or 1
    words.skip("a")
    return amount, words.need(_SPENDABLE, "point")


def _trait(play: Play, words: Arguments) -> tuple[Character, str]:
    mouse = play.subject(words)
    words.skip("trait")
    trait = words.one_of(mouse.entries(s.TRAITS), "trait")
    if scene_of(play.board).session.stage not in ("gm", "players"):
        raise Refusal("not-in-a-turn")
    return mouse, trait


COMMANDS = (
    Command("recharge", recharge),
    Command("raise", raise_trait),
    Command("prologue", prologue),
    Command("deplete", deplete, moves_on=True),
    Command("forget", forget),
    Command("spend", spend),
    Command("missed", missed, gm_only=True),
    Command("award", award, gm_only=True),
)
