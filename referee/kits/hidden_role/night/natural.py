"""Natural Action Resolution: an action that could change another goes before it."""

from collections.abc import Mapping, Sequence

from referee.kits.hidden_role.effect import Effect
from referee.kits.hidden_role.night.state import Action, Night


def first_free(night: Night, waiting: Sequence[Action], effects: Mapping[str, Effect]) -> Action | None:
    """The first action that waits for no other, or only for those that wait for it in turn.

    `waiting` is in the order of the night's steps, and then of arrival, so that is how a loop is broken.
    """
    changes = {action: effects[action.ability.effect].changes for action in waiting}
    meddlers = [action for action in waiting if changes[action] and night.hindrance(action) is None]
    if not meddlers:
        return next(iter(waiting), None)
    swaps = [set(action.order.targets) for action in meddlers if "land" in changes[action]]
    reach = {action: _reach(night, action, swaps) for action in meddlers if "happen" in changes[action]}

    def could_change(one: Action, other: Action) -> bool:
        if "kill" in changes[one] and other.ability.effect == "attack":
            return True
        if "land" in changes[one] and "land" not in changes[other]:
            return not set(one.order.targets).isdisjoint(other.order.targets)
        return other.seat in reach.get(one, ()) and _is_blockable(night, other)

    before = {late: {one for one in meddlers if one is not late and could_change(one, late)} for late in waiting}
    for between in meddlers:  # and so on, at any remove
        for earlier in before.values():
            if between in earlier:
                earlier |= before[between]
    return next((action for action in waiting if all(action in before[one] for one in before[action])), None)


def _is_blockable(night: Night, action: Action) -> bool:
    return "block" not in action.ability.ignores and "unblockable" not in night.board.role(action.seat).traits


def _reach(night: Night, action: Action, swaps: Sequence[set[int]]) -> set[int]:
    """Whom it may land on, whichever of the swaps still to come are carried out."""
    houses = {action.house}
    while more := [swap for swap in swaps if swap & houses and not swap <= houses]:
        houses = houses.union(*more)
    return {night.beds[house] for house in houses}
