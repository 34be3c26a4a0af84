"""Writes a team's secret script (M19): three actions, each with its target, roller, helpers and spends."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from referee.kits.tabletop.api import TO_GM, Arguments, Play, Refusal
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import rights, validation
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.conflict import lines, maneuvers, teams
from referee.rulesets.mouse_guard.conflict.disposition import plan_for
from referee.rulesets.mouse_guard.conflict.lines import TARGETS, ScriptLine
from referee.rulesets.mouse_guard.conflict.state import Conflict, Team
from referee.rulesets.mouse_guard.declaring import Declaration
from referee.rulesets.mouse_guard.house_rules import SCRIPT_LENGTH, house
from referee.rulesets.mouse_guard.model import Plan, Script, Step


def write(play: Play, conflict: Conflict, team: Team, words: Arguments) -> None:
    """Three actions make a whole script. Numbered ones change just those, so each player can write their own."""
    new = lines.read(words)
    named = [_roller(play, new[place], team) if place in new else _kept(step) for place, step in enumerate(team.script)]
    if (rollers := _in_turn(team, named)) is None:
        raise Refusal("take-turns", due=" or ".join(team.due))
    script = tuple(
        _step(play, conflict, team, new[place], rollers[place]) if place in new else step
        for place, step in enumerate(team.script)
    )
    _require_affordable(play, script)
    _file(play, conflict, team, script, team.draft + 1)


def agree(play: Play, conflict: Conflict, team: Team, draft: int | None) -> None:
    """To a numbered draft, so that no one agrees to a change that they have not seen."""
    theirs = [step for step in team.script if step and not step.agreed and rights.speaks_for(play, step.plan.roller)]
    if not theirs:
        raise Refusal("nothing-to-agree")
    if not all(step.draft <= (draft or 1) <= team.draft for step in theirs):
        raise Refusal("script-changed", draft=team.draft)
    script = tuple(
        replace(step, plan=validation.fitted(play.board, step.plan), agreed=True) if step and step in theirs else step
        for step in team.script
    )
    _require_affordable(play, script)
    _file(play, conflict, team, script, team.draft)


def stand_in(play: Play, conflict: Conflict, team: Team) -> None:
    """Time is up. What is missing is the game's default, and what no one agreed to is left out."""
    script = []
    for step, action, roller in zip(team.script, house(play.board).absent_script, rollers_of(team), strict=True):
        if step and not step.agreed:
            play.turn.emit(e.PlanTrimmed(step.plan.roller, ("unagreed",)), teams.readers(play.board, team))
            step = replace(step, plan=_costless(play, conflict, step), effect=None, agreed=True)
        plain = plan_for(play.board, conflict, roller, conflict.skills.of(action))
        script.append(step or Step(action, conflict.enemies(team)[0].name, plain))
    play.turn.emit(e.ScriptCompleted(team.name, tuple(script)))


def rollers_of(team: Team) -> tuple[str, ...]:
    """As the script stands. A member's leaving may have put it out of turn, and then they are chosen afresh."""
    return _in_turn(team, [_kept(step) for step in team.script]) or _in_turn(team, [""] * SCRIPT_LENGTH) or ()


def _in_turn(team: Team, named: Sequence[str]) -> tuple[str, ...] | None:
    """The first choice of rollers that keeps those who are named, and has no one roll again before all have."""
    options = ([name] if name in team.members else team.members for name in named)
    return next((rollers for rollers in product(*options) if _take_turns(team, rollers)), None)


def _take_turns(team: Team, rollers: Sequence[str]) -> bool:
    return not rollers or (rollers[0] in team.due and _take_turns(team.after(rollers[0]), rollers[1:]))


def _file(play: Play, conflict: Conflict, team: Team, script: Script, draft: int) -> None:
    readers = teams.readers(play.board, team)
    play.turn.emit(e.ScriptWritten(team.name, script, draft, conflict.exchange, play.author), readers)
    if readers != TO_GM and (play.is_gm or any(play.board.characters[name].is_npc for name in team.members)):
        play.turn.emit(e.ScriptShown(team.name, script, draft, conflict.exchange), TO_GM)
    if replace(team, script=script).is_ready and not team.is_ready:
        play.announce(e.ScriptSealed(team.name))


def _kept(step: Step | None) -> str:
    return step.plan.roller if step else ""


def _roller(play: Play, line: ScriptLine, team: Team) -> str:
    members = {name: name for name in team.members}
    if len(own := [name for name in team.members if rights.speaks_for(play, name)]) == 1:
        members["me"] = own[0]
    return line.said.options["by"].need(members, "member") if line.said.flag("by") else ""


def _step(play: Play, conflict: Conflict, team: Team, line: ScriptLine, name: str) -> Step:
    target = _target(conflict, team, line.said)
    plain = plan_for(play.board, conflict, name, conflict.skills.of(line.action))
    effect = None
    if line.said.flag("effect"):
        if line.action != "maneuver":
            raise Refusal("no-maneuver")
        effect = maneuvers.read(line.said.options["effect"], target)
        maneuvers.aimed(play, effect, target, target.members[0])
    plan = checked(play, team, line.said.plan(play, name, plain.skill), plain)
    step = Step(line.action, target.name, plan, effect, team.draft + 1)
    is_free = effect is None and plan == _costless(play, conflict, step)
    return replace(step, agreed=is_free or rights.controls(play, play.board.characters[name]))


def checked(play: Play, team: Team, plan: Plan, plain: Plan) -> Plan:
    """As far as its author may read the sheets. The rest is checked when the dice fall."""
    characters = play.board.characters
    if plan.using and plan.skill in s.ABILITIES.names:
        raise Refusal("no-stand-in", skill=plan.skill)
    plan = replace(plan, skill=plain.skill, using=plan.using or plain.using)
    if strangers := [each.name for each in plan.helpers if each.name not in team.members or each.name == plan.roller]:
        raise Refusal("cannot-help", character=strangers[0])
    if not rights.may_read(play, characters[plan.roller]):
        return plan
    helpers = (
        validation.helping(play.board, plan, each) if rights.may_read(play, characters[each.name]) else each
        for each in plan.helpers
    )
    return replace(validation.fitted(play.board, plan), helpers=tuple(helpers))


def _target(conflict: Conflict, team: Team, said: Declaration) -> Team:
    enemies = conflict.enemies(team)
    if named := [said.options[keyword] for keyword in TARGETS if said.flag(keyword)] or [said.head] * bool(said.head):
        return teams.named(named[0], enemies, "target")
    if len(enemies) > 1:
        raise Refusal("which-target", names=" or ".join(each.name for each in enemies))
    return enemies[0]


def _costless(play: Play, conflict: Conflict, step: Step) -> Plan:
    """What anyone on the team may write for a roller: nothing that its player would pay for, risk or give up."""
    plan = step.plan
    plain = plan_for(play.board, conflict, plan.roller, conflict.skills.of(step.action))
    return replace(
        plain, wise=plan.wise, gear=plan.gear, helpers=plan.helpers, dice=plan.dice, successes=plan.successes
    )


def _require_affordable(play: Play, script: Script) -> None:
    """Each action was checked alone. Together they may ask for more than there is."""
    plans = [step.plan for step in script if step]
    for name in dict.fromkeys(plan.roller for plan in plans):
        if not rights.may_read(play, roller := play.board.characters[name]):
            continue
        theirs = [plan for plan in plans if plan.roller == name]
        validation.require_persona(roller, sum(plan.persona + plan.tap for plan in theirs))
        for trait, uses in Counter(plan.trait for plan in theirs if plan.trait).items():
            if uses > 1 and s.level(roller, trait) == 1:
                raise Refusal("trait-used", character=name, trait=trait)
