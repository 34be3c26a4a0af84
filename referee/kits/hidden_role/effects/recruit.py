"""Turns a town player into a member of the recruiter's team, at dawn (N15)."""

from referee.kits.hidden_role import deal
from referee.kits.hidden_role.api import Action, Dawn, Effect, Night, Told


def convert(night: Night) -> None:
    for action in (each for each in night.actions if each.ability.effect == "recruit"):
        if not (action in night.done and _can_be_recruited(night, action.reached[0])):
            night.tell(Told(action.seat, "recruit-failed", about=action.house), action.causes)
            continue
        night.tell(Told(action.seat, "recruited", seats=(action.reached[0],)), action.causes)
        deal.become(night.turn, action.reached[0], action.ability.becomes, _team(night, action))


def _can_be_recruited(night: Night, seat: int) -> bool:
    board, role = night.board, night.board.role(seat)
    return board.players[seat].alive and role.side == board.setup.town and "unrecruitable" not in role.traits


def _team(night: Night, action: Action) -> str:
    usual = night.board.setup.roles[action.ability.becomes].team
    return usual and (night.board.players[action.seat].team or usual)


EFFECTS = [Effect("recruit", Night.arrive, at_dawn=convert, dawn_order=Dawn.CHANGES, arrow="meddle")]
