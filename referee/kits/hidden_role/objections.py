"""Why an order cannot be taken. Each reason rests only on what its sender already knows (C4)."""

from itertools import permutations

from referee.game.ruleset import Turn
from referee.game.state import State
from referee.kits.hidden_role import night_zero
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs, Objection
from referee.kits.hidden_role.effect import effects_of
from referee.kits.hidden_role.events import OrderGiven
from referee.kits.hidden_role.roles import DAY, DAYTIME, LATE, NIGHT, PARTING, PASS, Ability

MAX_TEXT = 2_000


def to_new(turn: Turn[Board], customs: Customs, order: OrderGiven) -> Objection | None:
    state, abilities = turn.state, turn.board.abilities(order.seat)
    if order.ability == PASS:
        in_time = state.phase.kind == NIGHT or any(_can_be_taken_back(state, x) for x in abilities.values())
    elif order.ability in abilities:
        in_time = is_open(state, abilities[order.ability])
    else:
        return Objection("not-your-order")
    if not in_time:
        return _untimely(state, abilities.get(order.ability))
    if order.ability == PASS:
        return Objection("compulsive") if state.phase.kind == NIGHT and compulsory(turn, customs, order.seat) else None
    ability = abilities[order.ability]
    return _to_using(turn, customs, order, ability) or _bad_text(order, ability)


def compulsory(turn: Turn[Board], customs: Customs, seat: int) -> list[str]:
    """The abilities that a compulsive player could use tonight."""
    return [
        name
        for name, ability in turn.board.abilities(seat).items()
        if "compulsive" in ability.modifiers and ability.step
        if any(
            to_standing(turn, customs, OrderGiven(seat, name, targets)) is None
            for targets in permutations(turn.board.living, ability.names)
        )
    ]


def to_standing(turn: Turn[Board], customs: Customs, order: OrderGiven) -> Objection | None:
    ability = turn.board.abilities(order.seat).get(order.ability)
    return Objection("not-your-order") if ability is None else _to_using(turn, customs, order, ability)


def _to_using(turn: Turn[Board], customs: Customs, order: OrderGiven, ability: Ability) -> Objection | None:
    board, state = turn.board, turn.state
    if not board.players[order.seat].alive and ability.window != PARTING:
        return Objection("you-are-out")
    if not board.has_use(order.seat, order.ability):
        return Objection("no-use-left")
    return (
        resting(state, order.seat, ability, order.targets)
        or customs.barred(board, order.seat, order.ability)
        or night_zero.objection(state, customs, order.ability)
        or _bad_target(state, order, ability)
        or _misfits_victim(turn, order, ability)
        or customs.objection(turn, order)
    )


def resting(state: State[Board], seat: int, ability: Ability, targets: tuple[int, ...] = ()) -> Objection | None:
    """Why its limits rule out tonight, or today for an order that is sent by day (N11, N14)."""
    board, unit = state.board, DAY if ability.by_day else NIGHT
    count = state.counts.get(board.setup.morning if ability.by_day else NIGHT, 0)
    if not (ability.acts_on(count) if ability.by_day else night_zero.is_its_night(state, ability)):
        is_plain = not (ability.modifiers or ability.by_day)
        return Objection(f"{ability.nights}-nights-only") if is_plain else Objection("wrong-night", unit)
    if not (ability.modifiers or ability.by_day):
        return None
    alike = (
        name
        for name, x in board.abilities(seat).items()
        if (x.modifiers, x.by_day) == (ability.modifiers, ability.by_day)
    )
    uses = [use for name in alike if (use := board.players[seat].used.get(name))]
    last_time = [use for use in uses if use.count == count - 1]
    if ability.by_day and any(use.count == count for use in uses):
        return Objection("once-a-day")
    if "non-consecutive" in ability.modifiers and last_time:
        return Objection("used-last-time", unit)
    if "indecisive" in ability.modifiers and any(set(use.targets) & set(targets) for use in last_time):
        return Objection("same-target", unit)
    return None


def is_open(state: State[Board], ability: Ability) -> bool:
    """Whether it can be sent in this phase. An order for a window can also be left beforehand."""
    if ability.window == LATE:
        return state.board.setup.is_night(state.phase.kind)
    if ability.by_day:
        kinds = (DAY,) if ability.by_day == "at-close" else DAYTIME
        return state.phase.kind in kinds and not (state.phase.cut_short or state.phase.overtime)
    return not ability.step or state.phase.kind == NIGHT


def _can_be_taken_back(state: State[Board], ability: Ability) -> bool:
    return bool(ability.window or ability.by_day == "at-close") and is_open(state, ability)


def _untimely(state: State[Board], ability: Ability | None) -> Objection:
    if ability and ability.by_day:
        return Objection("day-is-over" if state.phase.kind == DAY else "day-only")
    return Objection("night-is-over" if state.board.setup.is_night(state.phase.kind) else "not-night")


def _bad_text(order: OrderGiven, ability: Ability) -> Objection | None:
    if len(order.text) > MAX_TEXT:
        return Objection("too-long", str(MAX_TEXT))
    return Objection("no-text", ability.syntax.split()[0]) if ability.has_text and not order.text else None


def _bad_target(state: State[Board], order: OrderGiven, ability: Ability) -> Objection | None:
    board = state.board
    if len(set(order.targets)) < len(order.targets) and not ability.may_repeat:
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
