"""Why an order cannot be taken. Each reason rests only on what its sender already knows (C4)."""

from referee.game.ruleset import Turn
from referee.game.state import State
from referee.kits.hidden_role import night_zero
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs, Objection
from referee.kits.hidden_role.effect import effects_of
from referee.kits.hidden_role.events import OrderGiven
from referee.kits.hidden_role.roles import LATE, NIGHT, PARTING, PASS, Ability


def to_new(turn: Turn[Board], customs: Customs, order: OrderGiven) -> Objection | None:
    state, abilities = turn.state, turn.board.abilities(order.seat)
    if order.ability == PASS:
        in_time = state.phase.kind == NIGHT or any(x.window and is_open(state, x) for x in abilities.values())
    elif order.ability in abilities:
        in_time = is_open(state, abilities[order.ability])
    else:
        return Objection("not-your-order")
    if not in_time:
        return Objection("night-is-over" if turn.board.setup.is_night(state.phase.kind) else "not-night")
    return None if order.ability == PASS else to_standing(turn, customs, order)


def to_standing(turn: Turn[Board], customs: Customs, order: OrderGiven) -> Objection | None:
    board, state = turn.board, turn.state
    if (ability := board.abilities(order.seat).get(order.ability)) is None:
        return Objection("not-your-order")
    if not board.players[order.seat].alive and ability.window != PARTING:
        return Objection("you-are-out")
    if not board.has_use(order.seat, order.ability):
        return Objection("no-use-left")
    if not night_zero.is_its_night(state, ability):
        return Objection(f"{ability.nights}-nights-only")
    return (
        customs.barred(board, order.seat, order.ability)
        or night_zero.objection(state, customs, order.ability)
        or _bad_target(state, order, ability)
        or _misfits_victim(turn, order, ability)
        or customs.objection(turn, order)
    )


def is_open(state: State[Board], ability: Ability) -> bool:
    """Whether it can be sent in this phase. An order for a window can also be left beforehand."""
    if ability.window == LATE:
        return state.board.setup.is_night(state.phase.kind)
    return not ability.step or state.phase.kind == NIGHT


def _bad_target(state: State[Board], order: OrderGiven, ability: Ability) -> Objection | None:
    board = state.board
    if len(set(order.targets)) < len(order.targets):
        return Objection("same-name-twice")
    if order.seat in order.targets and not ability.may_name_self:
        return Objection("names-self")
    for target in order.targets:
        removal, name = board.players[target].removal, state.seats[target].name
        if ability.targets != "revealed" and removal:
            return Objection("target-is-out", name)
        if ability.targets == "revealed" and not (removal and removal.role):
            return Objection("role-not-public", name)
        if ability.targets == "foes" and target in board.team(board.players[order.seat].team):
            return Objection("names-ally", name)
    return None


def _misfits_victim(turn: Turn[Board], order: OrderGiven, ability: Ability) -> Objection | None:
    """Until the late window opens, no one knows the victim."""
    board = turn.board
    if ability.window != LATE or board.setup.window(turn.state.phase.kind) != LATE:
        return None
    victims = set(board.players[order.seat].victims).intersection(board.living)
    objects = effects_of(turn.rules)[ability.effect].late_objection
    if objects and (objection := objects(order, victims)):
        return objection
    if order.when and victims.isdisjoint(order.when) != order.unless:
        return Objection("condition-not-met")
    return Objection("names-victim") if victims.intersection(order.targets) else None
