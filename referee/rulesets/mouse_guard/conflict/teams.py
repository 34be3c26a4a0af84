"""Whose team is whose, and who may read its script."""

from referee.kits.tabletop.api import Arguments, Board, Play, Refusal
from referee.log.record import Audience
from referee.rulesets.mouse_guard.conflict.state import Conflict, ConflictStage, Team
from referee.rulesets.mouse_guard.scene import scene_of


def conflict_at(play: Play, *stages: ConflictStage) -> Conflict:
    conflict = scene_of(play.board).conflict
    if conflict is None:
        raise Refusal("no-conflict")
    if conflict.stage not in stages:
        raise Refusal("wrong-moment", stage=conflict.stage)
    return conflict


def seats(board: Board, team: Team) -> tuple[int, ...]:
    return tuple(sorted({seat for name in team.members if (seat := board.characters[name].seat) is not None}))


def readers(board: Board, team: Team) -> Audience:
    """Its players; or the GM, if it has none."""
    return seats(board, team)


def gm_owes_a_script(board: Board) -> bool:
    """From the start of a conflict, since an eager player may send theirs before it is asked for."""
    conflict = scene_of(board).conflict
    if conflict is None or conflict.stage not in ("goals", "scripts"):
        return False
    return any(not (seats(board, team) or team.is_ready) for team in conflict.teams.values() if team.members)


def own(play: Play, conflict: Conflict) -> Team:
    theirs = _spoken_for(play, conflict)
    if len(standing := [team for team in theirs if team in conflict.standing] or theirs) > 1:
        raise Refusal("which-character")
    return standing[0]


def own_side(play: Play, conflict: Conflict) -> Team:
    """Any of the author's teams, so long as they are all on one side."""
    theirs = _spoken_for(play, conflict)
    if len({team.side for team in theirs}) > 1:
        raise Refusal("which-character")
    return theirs[0]


def own_standing(play: Play, conflict: Conflict) -> Team:
    if (team := own(play, conflict)) not in conflict.standing:
        raise Refusal("team-is-out", team=team.name)
    return team


def named(words: Arguments, teams: list[Team], what: str) -> Team:
    """By the name of any of its members, or as the letters name it."""
    names = {name: team for team in teams for name in (team.name, *team.members)}
    return words.take({f"team {team.name}": team for team in teams}, by_first_word=False) or words.need(names, what)


def _spoken_for(play: Play, conflict: Conflict) -> list[Team]:
    """Unless a character is named, the GM speaks only for teams that have no player."""
    teams = [team for team in conflict.teams.values() if team.members]
    if play.acting:
        theirs = [team for team in teams if play.acting in team.members]
    else:
        theirs = [team for team in teams if play.seat in (seats(play.board, team) or (None,))]
    if not theirs:
        raise Refusal("which-character" if play.is_gm and not play.acting else "no-team")
    return theirs
