"""What an action can meet on its way, and what its own modifiers bring about (N6, N8, N10, N11)."""

from collections.abc import Sequence

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.night.state import Action, Night
from referee.kits.hidden_role.roles import ATTACKS, KILLED_BY_DAY

_PAST_A_ROLESTOP = ("swap", "rolestop", "abduct")
_TO_BOTH = ("swap", "bind")  # any other order with two names goes only to the first


def blocks(night: Night, action: Action) -> tuple[str, Sequence[int]] | None:
    """Why it is lost, and the events behind that."""
    board, modifiers = night.board, action.ability.modifiers
    if not (modifiers or night.holds):
        return None
    met = _met(night, action)
    if away := [hold.position for seat in met for hold in night.held("commute", seat, action)]:
        return "commuted", away
    allied = [board.allegiance(seat) == board.allegiance(action.seat) for seat in met]
    if "loyal" in modifiers and not all(allied):
        return "loyal", []
    if "disloyal" in modifiers and any(allied):
        return "disloyal", []
    if (
        "lazy" in modifiers
        and sum(board.role(seat).side != board.setup.town for seat in night.at_nightfall.living) <= 1
    ):
        return "lazy", []
    return None


def fails(night: Night, action: Action) -> int | None:
    """If it is to have no effect, it only makes its visit. Returns the event that says so. An attack sees to itself."""
    if action.ability.effect in ATTACKS or action.ability.by_day:
        return None
    met = _met(night, action)
    for seat in met:
        stops = [] if action.ability.effect in _PAST_A_ROLESTOP else night.held("rolestop", seat, action)
        if stops or night.has_trait(seat, "ascetic"):
            for house in action.order.targets if len(met) > 1 else [night.door(action)]:
                night.visit(action, house)
            action.failed = True
            failure = e.ActionFailed(action.seat, seat, "rolestop" if stops else "ascetic")
            return night.record(action, failure, *(each.position for each in stops))
    return None


def follow_through(night: Night) -> None:
    """A loud player is heard, and a weak one dies of meeting a foe."""
    board = night.board
    for action in (each for each in night.done if each.ability.modifiers and not each.failed):
        met = action.reached[:1] or _met(night, action)
        for seat in met if "loud" in action.ability.modifiers else ():
            night.tell(e.Told(seat, "visited-by", seats=(action.seat,)), action.causes)
        if "weak" in action.ability.modifiers and any(board.role(seat).side != board.setup.town for seat in met):
            cause = KILLED_BY_DAY if action.ability.by_day else board.setup.night_cause
            night.succumb(action.seat, cause, night.record(action, e.WeakPlayerMetFoe(action.seat)))


def _met(night: Night, action: Action) -> list[int]:
    if action.ability.effect in _TO_BOTH:
        return [night.beds[house] for house in action.order.targets]
    return [night.found_by(action)] if action.order.targets and action.ability.targets != "revealed" else []
