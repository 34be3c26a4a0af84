"""A night before Day 1, on which the house rules may allow no kill, or no order at all (V15)."""

from referee.game.outcomes import PhaseOpened
from referee.game.ruleset import Turn
from referee.game.state import State
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs, Objection
from referee.kits.hidden_role.roles import NIGHT, Ability
from referee.log.record import EVERYONE

OPENED = PhaseOpened(NIGHT, 0)


def open_if_due(turn: Turn[Board]) -> bool:
    if is_due := turn.board.setup.house.night_zero != "off":
        turn.emit(OPENED, EVERYONE)
    return is_due


def objection(state: State[Board], customs: Customs, name: str) -> Objection | None:
    """Why this ability cannot be used tonight, if it is Night 0."""
    setup = state.board.setup
    if state.phase.count or not setup.is_night(state.phase.kind) or not setup.abilities[name].step:
        return None
    if setup.house.night_zero == "no-orders":
        return Objection("no-orders-tonight")
    is_barred = setup.house.night_zero == "no-kills" and setup.abilities[customs.serves(name)].kills
    return Objection("no-kills-tonight") if is_barred else None


def is_its_night(state: State[Board], ability: Ability) -> bool:
    """Night 0 is even. It is also the first night, for an ability that can be used on it."""
    night, allowed = state.counts.get(NIGHT, 0), state.board.setup.house.night_zero
    if ability.nights == "first" and (allowed == "kills" or (allowed == "no-kills" and not ability.kills)):
        return state.counts.get(NIGHT) == 0
    return ability.acts_on(night)
