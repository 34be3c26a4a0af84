"""Learns something of the visits that a player makes or gets, and not who made them (N7)."""

from referee.kits.hidden_role.api import Action, Dawn, Effect, Night, Told
from referee.kits.hidden_role.effects.inspect import role_as_read
from referee.kits.hidden_role.effects.watch import in_sight
from referee.kits.hidden_role.night.state import Visit


def tell_what_was_seen(night: Night) -> None:
    for action in night.done_with("observe"):
        visits = [visit for visit in in_sight(night, action) if visit.seat != action.seat]
        made = [visit for visit in visits if visit.seat == action.reached[0]]
        received = [visit for visit in visits if visit.house == night.door(action)]
        kind, words, seen = _result(night, action, made, received)
        notice = Told(action.seat, kind, tuple(sorted(words)), about=action.house)
        night.tell(notice, [*action.causes, *(visit.position for visit in seen)])


def _result(
    night: Night, action: Action, made: list[Visit], received: list[Visit]
) -> tuple[str, list[str], list[Visit]]:
    match action.ability.learns:
        case "did":
            return "did", _kinds(made), made
        case "received":
            return "received", _kinds(received), received
        case "roles":
            visitors = {visit.seat for visit in received}
            return "roles", [word for seat in visitors for word in role_as_read(night.board, seat)], received
        case "motion":
            return "motion" if made or received else "no-motion", [], [*made, *received]
    return "went-out" if made else "stayed-in", [], made


def _kinds(visits: list[Visit]) -> list[str]:
    return list({visit.action.ability.step for visit in visits})


EFFECTS = [
    Effect("observe", Night.arrive, at_dawn=tell_what_was_seen, dawn_order=Dawn.RESULTS, looks=True, arrow="look")
]
