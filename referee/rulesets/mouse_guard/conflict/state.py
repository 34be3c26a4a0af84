"""A conflict's state, and how each outcome changes it."""

from hashlib import sha256
from typing import Any, Final, Literal

import msgspec
from msgspec.structs import replace

from referee.kits.tabletop.api import Outcome, put
from referee.kits.tabletop.events import CharacterRetired
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard.house_rules import SCRIPT_LENGTH, Skills
from referee.rulesets.mouse_guard.model import Bout, Compromise, Effect, Opening, Script, Source, Step
from referee.rulesets.mouse_guard.sheet import Lost

BLANK: Final[Script] = (None,) * SCRIPT_LENGTH
ConflictStage = Literal["goals", "scripts", "revealed", "effects", "terms"]


class Team(msgspec.Struct, frozen=True):
    name: str
    side: int
    members: tuple[str, ...]  # those still in play; the first leads
    aims: tuple[str, ...] = ()  # all that it may try for, if its enemy's size sets a limit
    goal: str | None = None
    start: int | None = None
    disposition: int = 0
    script: Script = BLANK
    draft: int = 0
    have_rolled: tuple[str, ...] = ()  # in this round of its members
    impeded: int = 0  # how many times, for its next action
    positioned: int = 0

    @property
    def is_ready(self) -> bool:
        """What was to be spent by one who has left play needs no one's word, since another rolls instead."""
        return all(step and (step.agreed or step.plan.roller not in self.members) for step in self.script)

    def after(self, roller: str) -> "Team":
        rolled = (*self.have_rolled, roller)
        return replace(self, have_rolled=() if set(self.members) <= set(rolled) else rolled)

    @property
    def due(self) -> tuple[str, ...]:
        """Whose turn it may be to roll."""
        return tuple(name for name in self.members if name not in self.have_rolled) or self.members


class Conflict(msgspec.Struct, frozen=True):
    kind: str
    skills: Skills
    teams: dict[str, Team]
    source: Source = Source("", True)
    stage: ConflictStage = "goals"
    exchange: int = 0
    action: int = 0  # the last that was revealed
    bouts: tuple[Bout, ...] = ()
    unarmed: tuple[str, ...] = ()  # who is choosing another weapon
    rearmed: tuple[str, ...] = ()
    openings: tuple[Opening, ...] = ()
    asked: tuple[Opening, ...] = ()
    lost: Lost = ()
    counted: frozenset[tuple[str, str]] = frozenset()
    compromise: Compromise = "none"
    terms: str = ""
    offer: int = 0  # how many terms have been offered
    accepted: frozenset[int] = frozenset()

    @property
    def standing(self) -> list[Team]:
        return [team for team in self.teams.values() if team.disposition or team.start is None]

    @property
    def terms_mark(self) -> str:
        """For a page to say which terms it showed. After an undo, others may have their number."""
        return f"#{sha256(self.terms.encode()).hexdigest()[:8]}"

    def enemies(self, team: Team) -> list[Team]:
        return [each for each in self.standing if each.side != team.side]

    def step(self, team: str) -> Step:
        """The one that has just been revealed."""
        step = self.teams[team].script[self.action - 1]
        assert step is not None
        return step


def evolve(conflict: Conflict | None, event: Outcome) -> Conflict | None:
    match event:
        case e.MouseConflictBegan(kind, skills, sides):
            teams = (Team(members[0], side, members) for side, each in enumerate(sides) for members in each)
            return Conflict(kind, skills, {team.name: team for team in teams})
        case e.MouseConflictCalledOff() | e.CompromiseSettled() | e.MouseConflictEnded(compromise="none"):
            return None
    return conflict and _course(_actions(_teams(conflict, event), event), event)


def _course(conflict: Conflict, event: Outcome) -> Conflict:
    match event:
        case e.MouseConflictSeeded(source):
            return replace(conflict, source=source)
        case e.SkillCountedOnce(character, skill, True):
            return replace(conflict, counted=conflict.counted | {(character, skill)})
        case e.ExchangeBegan(number):
            teams = {name: replace(team, script=BLANK, draft=0) for name, team in conflict.teams.items()}
            return replace(conflict, teams=teams, stage="scripts", exchange=number, action=0, bouts=())
        case e.MouseConflictEnded(compromise=compromise):
            return replace(conflict, stage="terms", compromise=compromise, lost=(), openings=(), asked=())
        case e.CompromiseProposed(terms):
            return replace(conflict, terms=terms, offer=conflict.offer + 1, accepted=frozenset())
        case e.CompromiseAccepted(_, side):
            return replace(conflict, accepted=conflict.accepted | {side})
    return conflict


def _teams(conflict: Conflict, event: Outcome) -> Conflict:
    match event:
        case e.TeamAimsLimited(name, aims):
            return _with(conflict, name, aims=aims)
        case e.TeamGoalSet(name, goal):
            return _with(conflict, name, goal=goal)
        case e.DispositionSet(name, total=total):
            return _with(conflict, name, start=total, disposition=total)
        case e.DispositionChanged(name, _, now):
            return _with(conflict, name, disposition=now)
        case e.TeamRouted(name):
            return _with(conflict, name, start=conflict.teams[name].start or 0, disposition=0)
        case e.ScriptWritten(name, script, draft):
            return _with(conflict, name, script=script, draft=draft)
        case e.ScriptCompleted(name, script):
            return _with(conflict, name, script=script)
        case CharacterRetired(gone):
            for team in conflict.teams.values():
                conflict = _with(conflict, team.name, members=tuple(each for each in team.members if each != gone))
    return conflict


def _actions(conflict: Conflict, event: Outcome) -> Conflict:
    match event:
        case e.ScriptActionRevealed(number, bouts):
            teams = conflict.teams | {bout.team: conflict.teams[bout.team].after(bout.roller) for bout in bouts}
            return replace(conflict, teams=teams, stage="revealed", action=number, bouts=bouts, rearmed=())
        case e.WeaponAwaited(name):
            return replace(conflict, unarmed=(*conflict.unarmed, name))
        case e.WeaponChanged(name, gear):
            return _rearmed(conflict, name, gear)
        case e.ScriptActionResolved(openings):
            teams = {name: replace(team, impeded=0, positioned=0) for name, team in conflict.teams.items()}
            return replace(conflict, teams=teams, stage="effects", openings=openings)
        case e.ManeuverLeftOpen(opening):
            return replace(conflict, asked=(*conflict.asked, opening))
        case e.ManeuverTookEffect(opening, effect):
            return _maneuvered(conflict, opening, effect)
    return conflict


def _rearmed(conflict: Conflict, name: str, gear: str) -> Conflict:
    [team] = [bout.team for bout in conflict.bouts if bout.roller == name]
    step = conflict.step(team)
    script = put(conflict.teams[team].script, conflict.action - 1, replace(step, plan=replace(step.plan, gear=gear)))
    unarmed = tuple(each for each in conflict.unarmed if each != name)
    return replace(_with(conflict, team, script=script), unarmed=unarmed, rearmed=(*conflict.rearmed, name))


def _maneuvered(conflict: Conflict, opening: Opening, effect: Effect) -> Conflict:
    if effect.kind in ("impede", "both"):
        conflict = _with(conflict, opening.target, impeded=conflict.teams[opening.target].impeded + 1)
    if effect.kind in ("position", "both"):
        conflict = _with(conflict, opening.team, positioned=conflict.teams[opening.team].positioned + 1)
    return replace(
        conflict,
        lost=(*conflict.lost, (effect.victim, effect.thing)) if effect.kind == "disarm" else conflict.lost,
        openings=tuple(each for each in conflict.openings if each != opening),
        asked=tuple(each for each in conflict.asked if each != opening),
    )


def _with(conflict: Conflict, name: str, **changes: Any) -> Conflict:
    return replace(conflict, teams={**conflict.teams, name: replace(conflict.teams[name], **changes)})
