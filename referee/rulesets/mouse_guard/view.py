"""What one viewer may know of the scene. It holds no cause of any dice, and no script but their own team's."""

import msgspec

from referee.kits.tabletop.api import Board, Character
from referee.log.record import GM, Viewer, can_see
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.choices import reroll_traits
from referee.rulesets.mouse_guard.conflict import disposition, maneuvers, scripts, teams
from referee.rulesets.mouse_guard.conflict.state import Conflict, ConflictStage, Team
from referee.rulesets.mouse_guard.house_rules import Skills
from referee.rulesets.mouse_guard.model import Compromise, Orders, Script, Stage, Throw
from referee.rulesets.mouse_guard.scene import scene_of


class MemberView(msgspec.Struct, frozen=True):
    """What a script may name for one roller. It is all empty if the viewer may not read the sheet."""

    name: str
    yours: bool  # what it spends needs no one else's word
    skills: tuple[str, ...] = ()  # with abilities and wises: what it could help with
    wises: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    traits: dict[str, int] = {}  # by level
    used: tuple[str, ...] = ()  # traits that cannot aid it again in this session
    fate: int = 0
    persona: int = 0


class ScriptingView(msgspec.Struct, frozen=True):
    """A script that the viewer may write now."""

    team: str
    members: tuple[MemberView, ...]
    targets: tuple[str, ...]
    rollers: tuple[str, ...]  # for each action, who rolls unless the script says otherwise
    script: Script
    draft: int
    exchange: int
    asks_you: bool  # it spends something of the viewer's that they have not agreed to


class TeamView(msgspec.Struct, frozen=True):
    name: str
    side: int
    members: tuple[str, ...]
    aims: tuple[str, ...]
    goal: str | None
    must_roll: bool  # for its disposition
    start: int | None
    disposition: int
    modifier: int  # to the dice of its next action
    ready: bool
    script: Script | None  # for its own players and the GM


class ConflictView(msgspec.Struct, frozen=True):
    kind: str
    skills: Skills
    stage: ConflictStage
    exchange: int
    action: int
    teams: dict[str, TeamView]
    scripting: tuple[ScriptingView, ...]
    lost: s.Lost
    compromise: Compromise
    terms: str
    offer: int
    terms_mark: str
    accepted: tuple[int, ...]  # sides


class ChoiceView(msgspec.Struct, frozen=True):
    character: str
    options: tuple[str, ...]  # empty if they would tell of a sheet that the viewer may not read
    rival: str = ""
    traits: tuple[str, ...] = ()  # through which it may reroll


class SceneView(msgspec.Struct, frozen=True):
    stage: Stage
    season: str
    mission: str
    obstacle: e.ObstacleSet | None
    choices: tuple[ChoiceView, ...]
    orders: dict[str, Orders]  # of the viewer's own characters
    voting: bool
    conflict: ConflictView | None


def view(board: Board, viewer: Viewer) -> SceneView:
    scene = scene_of(board)
    return SceneView(
        stage=scene.session.stage,
        season=scene.season,
        mission=scene.session.mission,
        obstacle=scene.session.obstacle,
        choices=_choices(board, viewer),
        orders={name: each for name, each in scene.orders.items() if can_see(viewer, board.characters[name].runners)},
        voting=scene.session.voting,
        conflict=_conflict(board, scene.conflict, viewer) if scene.conflict else None,
    )


def _choices(board: Board, viewer: Viewer) -> tuple[ChoiceView, ...]:
    scene = scene_of(board)
    throws = (throw for contest in scene.contests.values() for throw in contest.throws if throw.offered)
    found = [_after_roll(board, each, viewer) for each in throws]
    found += (ChoiceView(each.reply.roller, ("versus",), each.plan.roller) for each in scene.challenges)
    if conflict := scene.conflict:
        found += (ChoiceView(name, ("weapon",)) for name in conflict.unarmed)
        found += (ChoiceView(each.roller, maneuvers.within(each.margin), each.target) for each in conflict.asked)
    return tuple(found)


def _after_roll(board: Board, throw: Throw, viewer: Viewer) -> ChoiceView:
    if not can_see(viewer, board.characters[throw.plan.roller].readers):
        return ChoiceView(throw.plan.roller, ())
    traits = reroll_traits(board, throw) if "reroll" in throw.offered else ()
    return ChoiceView(throw.plan.roller, throw.offered, traits=tuple(traits))


def _conflict(board: Board, conflict: Conflict, viewer: Viewer) -> ConflictView:
    own = [team for team in conflict.standing if can_see(viewer, teams.readers(board, team))]
    return ConflictView(
        kind=conflict.kind,
        skills=conflict.skills,
        stage=conflict.stage,
        exchange=conflict.exchange,
        action=conflict.action,
        teams={name: _team(board, team, viewer) for name, team in conflict.teams.items()},
        scripting=tuple(_scripting(board, conflict, team, viewer) for team in own if conflict.stage == "scripts"),
        lost=conflict.lost,
        compromise=conflict.compromise,
        terms=conflict.terms,
        offer=conflict.offer,
        terms_mark=conflict.terms_mark,
        accepted=tuple(sorted(conflict.accepted)),
    )


def _team(board: Board, team: Team, viewer: Viewer) -> TeamView:
    return TeamView(
        name=team.name,
        side=team.side,
        members=team.members,
        aims=team.aims,
        goal=team.goal,
        must_roll=disposition.is_due(board, team),
        start=team.start,
        disposition=team.disposition,
        modifier=team.impeded * maneuvers.IMPEDED + team.positioned * maneuvers.POSITIONED,
        ready=team.is_ready,
        script=team.script if can_see(viewer, teams.readers(board, team)) else None,
    )


def _scripting(board: Board, conflict: Conflict, team: Team, viewer: Viewer) -> ScriptingView:
    members = tuple(_member(board.characters[name], conflict.lost, viewer) for name in team.members)
    yours = [each.name for each in members if each.yours]
    return ScriptingView(
        team=team.name,
        members=members,
        targets=tuple(each.name for each in conflict.enemies(team)),
        rollers=scripts.rollers_of(team),
        script=team.script,
        draft=team.draft,
        exchange=conflict.exchange,
        asks_you=any(step and not step.agreed and step.plan.roller in yours for step in team.script),
    )


def _member(character: Character, lost: s.Lost, viewer: Viewer) -> MemberView:
    if not can_see(viewer, character.readers):
        return MemberView(character.name, yours=False)
    traits = s.at_hand(character, s.TRAITS, lost)
    return MemberView(
        name=character.name,
        yours=viewer in (GM, character.seat),
        skills=tuple(s.rated(character)),
        wises=tuple(character.entries(s.WISES)),
        gear=tuple(s.at_hand(character, s.GEAR, lost)),
        traits={name: s.level(character, name) for name in traits},
        used=tuple(name for name in traits if s.is_used(character, name)),
        fate=character.number(s.POINTS, s.FATE),
        persona=character.number(s.POINTS, s.PERSONA),
    )
