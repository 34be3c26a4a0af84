"""Natural Action Resolution: an action that could change another goes before it."""

from collections.abc import Mapping, Sequence

from referee.kits.hidden_role.effect import Effect
from referee.kits.hidden_role.night.state import Action, Night


def first_free(night: Night, waiting: Sequence[Action], effects: Mapping[str, Effect]) -> Action | None:
    """The first action that waits for no other, or only for those that wait for it in turn.

    `waiting` is in the order of the night's steps, and then of arrival, so that is how a loop is broken.
    """
    if len(waiting) == 1:
        return waiting[0]
    changes = {action: effects[action.ability.effect].changes for action in waiting}
    meddlers = [action for action in waiting if changes[action] and night.hindrance(action) is None]
    if not meddlers:
        return next(iter(waiting), None)
    swaps = [set(action.order.targets) for action in meddlers if "land" in changes[action]]
    redirects = [action for action in meddlers if "aim" in changes[action]]
    aims = {action: _aims(night, action, redirects, swaps) for action in waiting}
    reach = {action: _reach(night, aims[action], swaps) for action in waiting}

    def could_change(one: Action, other: Action) -> bool:
        if "all" in changes[one] or "all" in changes[other]:
            return "all" not in changes[other]
        if "kill" in changes[one] and other.ability.effect == "attack":
            return True
        if "land" in changes[one] and "land" not in changes[other]:
            return not set(one.order.targets).isdisjoint((*other.order.targets, *aims[other]))
        if "aim" in changes[one]:
            return other.seat in reach[one] and len(other.order.targets) == 1
        if "work" in changes[one] and reach[one] & reach[other] and {"land", "work"}.isdisjoint(changes[other]):
            return True
        return "happen" in changes[one] and other.seat in reach[one] and _is_blockable(night, other)

    before = {late: {one for one in meddlers if one is not late and could_change(one, late)} for late in waiting}
    for between in meddlers:  # and so on, at any remove
        for earlier in before.values():
            if between in earlier:
                earlier |= before[between]
    return next((action for action in waiting if all(action in before[one] for one in before[action])), None)


def _is_blockable(night: Night, action: Action) -> bool:
    return "block" not in action.ability.ignores and "unblockable" not in night.board.role(action.seat).traits


def _aims(night: Night, action: Action, redirects: Sequence[Action], swaps: Sequence[set[int]]) -> set[int]:
    """The houses that it may go to, whichever of the redirections still to come are carried out."""
    if len(action.order.targets) != 1:
        return set(action.order.targets[:1])
    turning = (each for each in redirects if action.seat in _reach(night, {each.aim}, swaps))
    return {action.aim, *(each.order.targets[1] for each in turning)}


def _reach(night: Night, houses: set[int], swaps: Sequence[set[int]]) -> set[int]:
    """Whom it may land on, whichever of the swaps still to come are carried out."""
    while more := [swap for swap in swaps if swap & houses and not swap <= houses]:
        houses = houses.union(*more)
    return {night.beds[house] for house in houses}
