"""Starts a conflict: its type and skills, its teams, and their goals (M16, M18, M24)."""

import re
from typing import Final

import msgspec

from referee.kits.tabletop.api import Arguments, Character, Play, Refusal, names_of
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import pool
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.conflict import teams
from referee.rulesets.mouse_guard.conflict.state import Conflict, Team
from referee.rulesets.mouse_guard.house_rules import BASES, Skills, house
from referee.rulesets.mouse_guard.scene import scene_of

MAX_TEAMS: Final = 4  # on one side
MAX_MEMBERS: Final = 8
AIMS: Final = ("kill", "capture", "injure", "drive off")
_AIM_FORMS = {
    **{aim: aim for aim in AIMS},
    "drive off": r"drive|run (?:\S+ ){0,3}off|(?:chase|scare|frighten) (?:\S+ ){0,3}(?:off|away)",
}
_TEAMS_FOR_PLAYERS = {1: (1, 1), 2: (1, 1), 3: (1, 2), 4: (2, 2), 5: (2, 2)}  # the fewest and the most
_LIFTING = ("war", "science")

Side = list[list[Character]]


def begin(play: Play, words: Arguments) -> None:
    play, reason = play.in_public(), words.after("for", "because")
    if scene_of(play.board).conflict:
        raise Refusal("conflict-under-way")
    if play.board.round:
        raise Refusal("rounds-under-way")
    kind = words.one_of(house(play.board).conflicts, "conflict")
    listed = words.after(":")
    sides = _sides(play, words if listed is None else listed)
    skills = _skills(play, kind, words, [each for side in sides for team in side for each in team])
    names = tuple(tuple(names_of(team) for team in side) for side in sides)
    play.announce(e.MouseConflictBegan(kind, skills, names, reason.rest() if reason else ""))
    play.turn.emit(e.MouseConflictSeeded(pool.source_of(play)))
    for side, enemy in (sides, sides[::-1]):
        aims = _aims(play, kind, [each for team in enemy for each in team])
        for team in side:
            if aims != AIMS and not all(map(s.is_wild, team)):
                play.announce(e.TeamAimsLimited(team[0].name, aims))


def set_goal(play: Play, conflict: Conflict, goal: str) -> None:
    team = teams.own_standing(play, conflict)
    if team.goal and conflict.stage != "goals" and not play.is_gm:
        raise Refusal("goal-is-set")
    _require_within_reach(play, team, goal)
    play.announce(e.TeamGoalSet(team.name, goal))


def _require_within_reach(play: Play, team: Team, goal: str) -> None:
    """A goal of any other kind is the GM's to allow."""
    aim = next((name for name, form in _AIM_FORMS.items() if re.match(rf"(?:to )?(?:{form})\b", goal, re.I)), None)
    allowed = aim in team.aims if aim else play.is_gm
    if team.aims and not allowed:
        raise Refusal("too-big", aims=" or ".join(f'"{each}"' for each in (*team.aims, "run off")))


def _aims(play: Play, kind: str, enemies: list[Character]) -> tuple[str, ...]:
    lifted = scene_of(play.board).mustered if kind in _LIFTING else ()
    size = max((each.number(s.BUILD, s.SIZE) for each in enemies if each.name not in lifted), default=0)
    if size < 2 or kind not in ("fight", *_LIFTING):
        return AIMS
    return AIMS[1:] if size == 2 else AIMS[-1:]


def _sides(play: Play, words: Arguments) -> list[Side]:
    parts = words.parts("vs", "vs.", "versus", "against")
    if len(parts) != 2:
        raise Refusal("two-sides")
    sides = [[_team(play, each) for each in part.parts("plus", "+", "|")] for part in parts]
    everyone = [each.name for side in sides for team in side for each in team]
    if twice := [name for name in everyone if everyone.count(name) > 1]:
        raise Refusal("given-twice", entry=twice[0])
    players = [{each.seat for team in side for each in team} - {None} for side in sides]
    if players[0] & players[1]:
        raise Refusal("on-both-sides")
    for side, seats in zip(sides, players, strict=True):
        _require_teams(side, len(seats))
    return sides


def _team(play: Play, words: Arguments) -> list[Character]:
    members = play.several(words)
    words.end()
    return members


def _require_teams(side: Side, players: int) -> None:
    if not 0 < len(side) <= MAX_TEAMS or any(len(team) > MAX_MEMBERS for team in side):
        raise Refusal("too-many-teams", teams=MAX_TEAMS, members=MAX_MEMBERS)
    fewest, most = _TEAMS_FOR_PLAYERS.get(players, (0, MAX_TEAMS))
    if not fewest <= sum(not all(each.is_npc for each in team) for team in side) <= most:
        raise Refusal("wrong-teams", players=players, fewest=fewest, most=most)


def _skills(play: Play, kind: str, words: Arguments, everyone: list[Character]) -> Skills:
    """The type's own, but for those that the GM names."""
    rules = house(play.board)
    known = dict.fromkeys((*s.ABILITIES.names, *rules.skills, *(name for each in everyone for name in s.rated(each))))
    chosen: dict[str, str] = msgspec.structs.asdict(rules.conflicts[kind])
    for key, named in words.options(*chosen).items():
        chosen[key] = named.one_of(BASES, "ability") if key == "base" else named.one_of(known, "skill")
        named.end()
    if missing := [key for key, skill in chosen.items() if not skill]:
        raise Refusal("skills-missing", kind=kind, names=", ".join(missing))
    if not (skills := Skills(**chosen)).are_two_pairs:
        raise Refusal("two-skills")
    return skills
