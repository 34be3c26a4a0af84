"""Takes a conflict as far as it can go without anyone's word, and to its end (M19, M23)."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Final, Literal

from referee.kits.tabletop.api import Board, Play
from referee.rulesets.mouse_guard import choices
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard.conflict import actions, disposition, maneuvers, scripts
from referee.rulesets.mouse_guard.conflict.state import Conflict, Team
from referee.rulesets.mouse_guard.house_rules import SCRIPT_LENGTH
from referee.rulesets.mouse_guard.model import Compromise, Contest
from referee.rulesets.mouse_guard.scene import scene_of


def go_on(play: Play) -> None:
    """Each pass does one thing, until a pass finds nothing to do."""
    before = None
    while (conflict := scene_of(play.board).live_conflict) and conflict != before:
        before = conflict
        # The end comes first: a mouse that leaves the Guard by its winning blow has still won.
        if conflict.stage != "revealed" and len({team.side for team in conflict.standing}) < 2:
            _end(play, conflict)
        elif empty := [team for team in conflict.standing if not team.members]:
            for team in empty:
                play.announce(e.TeamRouted(team.name))
        elif gone := [name for name in _choosing(conflict) if play.board.characters[name].retired]:
            _choose_for(play, conflict, gone)
        else:
            _STAGES[conflict.stage](play, conflict)


def stand_in(play: Play, conflict: Conflict) -> None:
    """Time is up for whatever the conflict itself waits for."""
    if conflict.stage == "goals":
        disposition.stand_in(play, conflict)
    for team in _unscripted(conflict):
        scripts.stand_in(play, conflict, team)
    _choose_for(play, conflict, _choosing(conflict))


def waits_for(board: Board, conflict: Conflict) -> Literal["goals", "scripts", "choices"]:
    return "goals" if _unmustered(board, conflict) else "scripts" if conflict.stage == "scripts" else "choices"


def awaited(board: Board, conflict: Conflict) -> list[str]:
    """Every member of a team whose script is not in, since to name just one would tell of the script."""
    return [
        *(team.members[0] for team in _unmustered(board, conflict) if team.members),
        *(name for team in _unscripted(conflict) for name in team.members),
        *_choosing(conflict),
    ]


def compromise(missing: int, start: int) -> Compromise:
    if not missing:
        return "none"
    share = Fraction(missing, start)
    return "minor" if share < Fraction(1, 2) else "middling" if share <= Fraction(3, 4) else "major"


def _choosing(conflict: Conflict) -> list[str]:
    return [*conflict.unarmed, *(opening.roller for opening in conflict.asked)]


def _choose_for(play: Play, conflict: Conflict, absent: list[str]) -> None:
    for name in conflict.unarmed:
        if name in absent:
            play.announce(e.WeaponChanged(name, ""))
    for opening in conflict.asked:
        if opening.roller in absent:
            maneuvers.take(play, conflict, opening, maneuvers.strongest(opening.margin))


def _unmustered(board: Board, conflict: Conflict) -> list[Team]:
    return [team for team in conflict.standing if team.goal is None or disposition.is_due(board, team)]


def _unscripted(conflict: Conflict) -> list[Team]:
    return [team for team in conflict.standing if conflict.stage == "scripts" and not team.is_ready]


def _held(play: Play) -> list[Contest]:
    return [contest for contest in scene_of(play.board).contests.values() if contest.in_conflict]


def _goals(play: Play, conflict: Conflict) -> None:
    for contest in _held(play):
        disposition.carry_on(play, conflict, contest)
    if all(team.goal is not None and team.start is not None for team in conflict.standing):
        play.announce(e.ExchangeBegan(1))


def _scripts(play: Play, conflict: Conflict) -> None:
    if not _unscripted(conflict):
        actions.reveal(play, conflict)


def _revealed(play: Play, conflict: Conflict) -> None:
    held = next(iter(_held(play)), None)
    unarmed = [] if held else actions.disarmed(play, conflict)
    for name in unarmed:
        if name not in conflict.unarmed:
            play.announce(e.WeaponAwaited(name))
    if not (unarmed or conflict.unarmed) and (final := choices.settle(play, held or actions.roll(play, conflict))):
        actions.resolve(play, conflict, final)


def _effects(play: Play, conflict: Conflict) -> None:
    if fresh := [opening for opening in conflict.openings if opening not in conflict.asked]:
        maneuvers.take_or_ask(play, conflict, fresh[0])
    elif not conflict.openings and conflict.action < SCRIPT_LENGTH:
        actions.reveal(play, conflict)
    elif not conflict.openings:
        play.announce(e.ExchangeBegan(conflict.exchange + 1))


def _end(play: Play, conflict: Conflict) -> None:
    sides = {team.side for team in conflict.standing}
    winners = [team for team in conflict.teams.values() if team.side in sides]
    start = sum(team.start or 0 for team in winners)
    missing = start - sum(team.disposition for team in winners)
    goals = {team.name: team.goal or "" for team in winners or conflict.teams.values()}
    names = tuple(team.name for team in winners)
    play.announce(e.MouseConflictEnded(names, goals, missing, start, compromise(missing, start)))


_STAGES: Final[Mapping[str, Callable[[Play, Conflict], None]]] = {
    "goals": _goals,
    "scripts": _scripts,
    "revealed": _revealed,
    "effects": _effects,
}
