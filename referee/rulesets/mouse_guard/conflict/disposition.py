"""A team's starting disposition (M13, M17)."""

from referee.kits.tabletop.api import Board, Play
from referee.rulesets.mouse_guard import aftermath, choices, pool
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.conflict.state import Conflict, Team
from referee.rulesets.mouse_guard.house_rules import house
from referee.rulesets.mouse_guard.model import Contest, Plan
from referee.rulesets.mouse_guard.scene import scene_of


def plan_for(board: Board, conflict: Conflict, roller: str, skill: str) -> Plan:
    """A roll with nothing added. Where no rule says what lies behind a skill, the conflict's base does."""
    character, base = board.characters[roller], conflict.skills.base
    if s.is_wild(character) and not s.home_of(character, skill):
        return Plan(roller, s.NATURE)
    is_known = house(board).ability_behind(skill) or skill in s.ABILITIES.names
    return Plan(roller, skill, "" if is_known or base == s.NATURE else base)


def leaders_plan(board: Board, conflict: Conflict, team: Team) -> Plan:
    """An animal rolls its Nature for this, even if it has the skill."""
    is_wild = s.is_wild(board.characters[team.members[0]])
    return plan_for(board, conflict, team.members[0], s.NATURE if is_wild else conflict.skills.disposition)


def is_due(board: Board, team: Team) -> bool:
    held = (each for each in scene_of(board).contests.values() if each.purpose == "disposition")
    return team.start is None and all(each.subject != team.name for each in held)


def roll(play: Play, conflict: Conflict, team: Team, plan: Plan, base: str = "", reason: str = "") -> None:
    base = s.NATURE if s.is_wild(play.board.characters[plan.roller]) else base or conflict.skills.base
    throw = pool.throw(play, plan, conflict.source.under("disposition", team.name), reason=reason)
    phase = play.turn.state.phase.number
    carry_on(play, conflict, Contest(choices.next_number(play.board), "disposition", (throw,), phase, team.name, base))


def stand_in(play: Play, conflict: Conflict) -> None:
    for team in conflict.standing:
        if team.goal is None:
            play.announce(e.TeamGoalSet(team.name, ""))
        if is_due(play.board, team):
            play.announce(e.DispositionDefaulted(team.name))
            roll(play, conflict, team, leaders_plan(play.board, conflict, team))


def carry_on(play: Play, conflict: Conflict, contest: Contest) -> None:
    team, base = conflict.teams[contest.subject], contest.detail
    if (final := choices.settle(play, contest)) is None or team.start is not None:
        return
    throw, members = final.throws[0], [play.board.characters[name] for name in team.members]
    weighing = (s.HUNGRY, s.ANGRY, s.TIRED) if base == s.WILL else (s.HUNGRY, s.TIRED)
    penalties = tuple(name for name in weighing if any(each.has(s.CONDITIONS, name) for each in members))
    rating = s.rating(play.board.characters[throw.plan.roller], base)
    total = max(throw.successes + rating - len(penalties), 1)
    play.announce(e.DispositionSet(team.name, throw.successes, base, rating, penalties, total))
    aftermath.follow(play, throw.plan, None)
