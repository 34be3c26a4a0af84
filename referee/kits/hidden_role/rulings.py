"""Carries out the GM's acts on roles, days and nights (V13)."""

from referee.errors import RefereeError, nearest
from referee.game.acts import GmAct, GmSignedUp
from referee.game.ruleset import Turn
from referee.kits.hidden_role import acts, composing, deal, removal
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.roles import DAYTIME
from referee.reading.names import account


def on_gm_act(turn: Turn[Board], act: GmAct) -> None:
    match act:
        case acts.GmRemovedPlayer(seat, reveal):
            _require_living(turn, seat)
            if turn.board.majority is not None:
                raise RefereeError("A majority has ended the day. Close it first.")
            removal.announce(turn, e.RemovalAnnounced(seat, "gm"), removal.fell(turn, seat, "gm"), reveal=reveal)
        case acts.GmAssignedRole():
            _require_living(turn, act.seat)
            _assign(turn, act)
        case acts.GmRestoredUse(seat, ability):
            _require_living(turn, seat)
            _restore(turn, seat, ability)
        case acts.GmOverruledNight(phase, seat, ruling):
            _require_living(turn, seat)
            if not turn.board.setup.is_night(turn.state.phase.kind) or turn.state.phase.number != phase:
                raise RefereeError(
                    "Only an open night can be overruled. If it has closed, `referee reopen` it. "
                    "For a day's vote, use `referee overrule --day`."
                )
            turn.emit(e.NightOverruled(seat, ruling))
        case acts.GmOverruledDay(phase, seat, ruling):
            _require_living(turn, seat)
            if turn.state.phase.kind not in DAYTIME or turn.state.phase.number != phase:
                raise RefereeError("Only an open day can be overruled. If it has closed, `referee reopen` it.")
            turn.emit(e.DayOverruled(seat, ruling))
        case GmSignedUp():
            raise RefereeError("The game has already started.")
        case _:
            raise RefereeError("A hidden-role game has no such act.")


def _require_living(turn: Turn[Board], seat: int) -> None:
    if not turn.board.players[seat].alive:
        raise RefereeError(f"{turn.state.seats[seat].name} is already out of the game.")


def _assign(turn: Turn[Board], act: acts.GmAssignedRole) -> None:
    player = turn.board.players[act.seat]
    role = act.role or player.role
    defined = turn.board.setup.roles.get(role)
    if (defined is None or defined.usual_side) and turn.board.setup.modifiers:
        role, _ = composing.find(turn.board.setup, role)
        turn.emit(e.RoleComposed(role))
    setup = turn.board.setup
    if role not in setup.roles:
        raise RefereeError(f'"{role}" is not a role. {nearest(role, setup.roles)}')
    if act.team and not setup.roles[role].team:
        raise RefereeError(f'The role "{role}" belongs to no {setup.team_key}.')
    if not (act.role or act.team or act.bonds):
        raise RefereeError("Name a role, or a bond to change.")
    for bond, other in act.bonds.items():
        _check_bond(turn, act.seat, role, bond, other)
    if act.role or act.team:
        team = setup.roles[role].team and (account(act.team) or player.team or setup.roles[role].team)
        before = turn.board
        deal.become(turn, act.seat, role, team)
        if act.tells_team:
            _tell_former_allies(turn, before, act.seat)
        deal.tie_bonds(turn, act.seat, act.bonds)
        return
    for bond, other in act.bonds.items():
        deal.tie_bond(turn, act.seat, bond, other)
        if not setup.bonds[bond].secret:
            deal.issue_card(turn, act.seat)


def _tell_former_allies(turn: Turn[Board], before: Board, seat: int) -> None:
    """They are not told what the player has become."""
    team, circle = before.players[seat].team, before.role(seat).circle
    left_team, left_circle = team != turn.board.players[seat].team, circle != turn.board.role(seat).circle
    for other in turn.board.living:
        player, role = before.players[other], before.role(other)
        was_ally = seat in player.allies and (role.knows or player.team) == team
        if (left_team and was_ally) or (left_circle and seat in player.circle and role.circle == circle):
            turn.emit(e.Told(other, "ally-left", seats=(seat,)), (other,))


def _check_bond(turn: Turn[Board], seat: int, role: str, name: str, other: int) -> None:
    setup = turn.board.setup
    if name not in setup.roles[role].bonds:
        raise RefereeError(f'The role "{role}" has no "{name}". {nearest(name, setup.roles[role].bonds)}')
    _require_living(turn, other)
    bond = setup.bonds[name]
    if other == seat or not (bond.any_side or turn.board.role(other).side == bond.side):
        raise RefereeError(f"The {name} must be another player{'' if bond.any_side else f' of the {bond.side}'}.")


def _restore(turn: Turn[Board], seat: int, written: str) -> None:
    limited = [name for name in turn.board.players[seat].uses if name in turn.board.setup.abilities]
    if not limited:
        raise RefereeError(f"{turn.state.seats[seat].name} has no ability with limited uses.")
    ability = written or limited[0]
    if ability not in limited or (not written and len(limited) > 1):
        raise RefereeError(f"Name the ability. {nearest(written, limited)}")
    turn.emit(e.UseReturned(seat, ability))
    turn.emit(e.Told(seat, "use-restored", (turn.board.setup.abilities[ability].syntax,)), (seat,))
