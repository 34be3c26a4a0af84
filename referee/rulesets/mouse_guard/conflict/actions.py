"""Reveals one action of every script, rolls it, and applies what it does (M20 to M22)."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from referee.kits.tabletop.api import Play, put
from referee.rulesets.mouse_guard import aftermath, choices, pool, validation
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.conflict import maneuvers
from referee.rulesets.mouse_guard.conflict.disposition import plan_for
from referee.rulesets.mouse_guard.conflict.state import Conflict, Team
from referee.rulesets.mouse_guard.house_rules import ACTIONS
from referee.rulesets.mouse_guard.model import Bout, Contest, Opening, Part, Plan, Step

VERSUS: Final = "versus"
# Your action is the row, and theirs the column: versus, the Ob of an independent test, or no roll.
INTERACTIONS: Final[dict[str, tuple[str | int | None, ...]]] = {
    "attack": (0, VERSUS, 0, VERSUS),
    "defend": (VERSUS, 3, None, VERSUS),
    "feint": (None, 0, VERSUS, 0),
    "maneuver": (VERSUS, VERSUS, 0, 0),
}


def reveal(play: Play, conflict: Conflict) -> None:
    steps = {team.name: _playable(play, conflict, team) for team in conflict.standing}
    bouts = [_bout(name, step, steps[step.target]) for name, step in steps.items()]
    play.announce(e.ScriptActionRevealed(conflict.action + 1, tuple(_joined(bouts, steps))))


def disarmed(play: Play, conflict: Conflict) -> list[str]:
    """Those about to roll whose scripted weapon is out, and who have another."""
    found = []
    for bout in _rolling(conflict):
        roller, gear = play.board.characters[bout.roller], conflict.step(bout.team).plan.gear
        is_out = gear and s.is_lost(conflict.lost, roller, s.match(gear, roller.entries(s.GEAR)) or gear)
        if is_out and s.at_hand(roller, s.GEAR, conflict.lost) and roller.name not in conflict.rearmed:
            found.append(roller.name)
    return found


def roll(play: Play, conflict: Conflict) -> Contest:
    """The dice belong to the conflict and the action, whoever's script came last and whenever."""
    bouts = _rolling(conflict)
    places = {bout.team: place for place, bout in enumerate(bouts)}
    rivals = [places[_speaker(conflict, bout.target)] if bout.test == VERSUS else None for bout in bouts]
    plans = [_plan(play, conflict, bout) for bout in bouts]
    throws = []
    for place, (bout, plan, rival) in enumerate(zip(bouts, plans, rivals, strict=True)):
        gifts = (
            part for other, faced in zip(plans, rivals, strict=True) if faced == place for part in pool.gift(other)
        )
        throw = pool.throw(
            play,
            plan,
            conflict.source.under(conflict.exchange, conflict.action, bout.team),
            ob=bout.ob if bout.test == "independent" else None,
            rival="" if rival is None else bouts[rival].roller,
            extra=(*_edge(conflict, bout), *gifts),
        )
        throws.append(replace(throw, rival=rival, enough=_enough(conflict, bout, plan)))
    return Contest(choices.next_number(play.board), "action", tuple(throws), play.turn.state.phase.number)


def resolve(play: Play, conflict: Conflict, contest: Contest) -> None:
    """All at once: a team that is brought to 0 still strikes its blow."""
    results = [(bout, contest.margin(place)) for place, bout in enumerate(_rolling(conflict))]
    changes, openings = Counter[str](), []
    for bout, margin in results:
        if bout.test == "none":
            continue
        play.announce(e.ScriptActionJudged(bout.team, bout.action, margin, bout.test == VERSUS))
        if margin > 0 and bout.action == "maneuver":
            openings.append(Opening(bout.team, bout.roller, bout.target, margin))
        elif margin > 0:
            changes.update({bout.team: margin} if bout.action == "defend" else {bout.target: -margin})
    left = {team.name: shift(play, team, changes[team.name]) for team in conflict.standing}
    play.turn.emit(e.ScriptActionResolved(tuple(each for each in openings if left.get(each.team))))
    for (bout, margin), throw in zip(results, contest.throws, strict=True):
        undecided = bout.test == "none" or (bout.test == VERSUS and not margin)
        aftermath.follow(play, throw.plan, None if undecided else margin >= 0, max(-margin, 0), contest.purpose)


def shift(play: Play, team: Team, amount: int, reason: str = "") -> int:
    """Gives what is left, which stays between 0 and what it began with."""
    now = max(min(team.disposition + amount, team.start or 0), 0)
    if now != team.disposition:
        play.announce(e.DispositionChanged(team.name, team.disposition, now, reason))
    return now


def _playable(play: Play, conflict: Conflict, team: Team) -> Step:
    """Since it was written, its roller may have left play, or its target may have fallen."""
    written = team.script[conflict.action]
    assert written is not None
    step, enemies = written, [each.name for each in conflict.enemies(team)]
    if step.plan.roller not in team.members:
        step = replace(step, plan=plan_for(play.board, conflict, team.due[0], conflict.skills.of(step.action)))
    if step.target not in enemies:
        step = replace(step, target=enemies[0], effect=None)
    if step != written:
        play.turn.emit(e.ScriptCompleted(team.name, put(team.script, conflict.action, step)))
    return step


def _bout(team: str, step: Step, theirs: Step) -> Bout:
    bout = Bout(team, step.action, step.plan.roller, step.target, "none", 0, by_default=not step.draft)
    test = INTERACTIONS[step.action][ACTIONS.index(theirs.action)]
    if isinstance(test, int):
        return replace(bout, test="independent", ob=test)
    return replace(bout, test=VERSUS) if test else bout


def _joined(bouts: list[Bout], steps: dict[str, Step]) -> Iterator[Bout]:
    """Of teams with one target and one kind of test, the one that it faces rolls, and the rest help."""
    alike = defaultdict(list)
    for bout in bouts:
        alike[bout.target, bout.test].append(bout.team)
    for bout in bouts:
        group, faced = alike[bout.target, bout.test], steps[bout.target].target
        lead = faced if faced in group else group[0]
        yield bout if bout.test == "none" or lead == bout.team else replace(bout, helps=lead)


def _speaker(conflict: Conflict, team: str) -> str:
    """The team whose dice stand for this one's."""
    return next(bout.helps or team for bout in conflict.bouts if bout.team == team)


def _rolling(conflict: Conflict) -> list[Bout]:
    """A team with no test of its own still rolls to meet a second team's versus test."""
    leads = [bout for bout in conflict.bouts if not bout.helps]
    met = {_speaker(conflict, bout.target) for bout in leads if bout.test == VERSUS}
    return [bout for bout in leads if bout.test != "none" or bout.team in met]


def _plan(play: Play, conflict: Conflict, bout: Bout) -> Plan:
    plan = conflict.step(bout.team).plan
    if plan.hurt and bout.test != VERSUS:
        play.announce(e.PlanTrimmed(plan.roller, ("hurt",)))
        plan = replace(plan, hurt="")
    return validation.trimmed(play, plan)


def _edge(conflict: Conflict, bout: Bout) -> Iterator[Part]:
    team = conflict.teams[bout.team]
    if any(each.helps == bout.team for each in conflict.bouts):
        yield Part("allies", "", 1)
    if team.positioned:
        yield Part("position", "", team.positioned * maneuvers.POSITIONED)
    if team.impeded:
        yield Part("impeded", "", team.impeded * maneuvers.IMPEDED)


def _enough(conflict: Conflict, bout: Bout, plan: Plan) -> int | None:
    team = conflict.teams[bout.team]
    if len(conflict.bouts) > 2:
        return None  # a third team's dice may undo any margin
    if bout.action == "maneuver":
        return max(maneuvers.NEEDS.values())
    if bout.action != "defend":
        return conflict.teams[bout.target].disposition
    missing = (team.start or 0) - team.disposition
    return missing if missing or plan.tap or plan.natural is False else -bout.ob
