"""Learns who visits a player, or whom they visit. All arrive before any looks, so they see each other (C5)."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Effect, Night
from referee.kits.hidden_role.night.state import Visit


def watch(night: Night, action: Action) -> None:
    found, *hosts = action.reached
    door = night.door(action)
    visits = [
        visit
        for visit in in_sight(night, action)
        if visit.seat != action.seat and (visit.house == door or (visit.house in hosts and visit.seat != found))
    ]
    _saw(night, action, {visit.seen_as for visit in visits}, visits)


def follow(night: Night, action: Action) -> None:
    """A disguise leaves two trails: the wearer's, which also leads to its model, and a false one (C44)."""
    visits = [x for x in in_sight(night, action) if x.seat in action.reached or x.seen_as in action.reached]
    models = {visit.seen_as for visit in visits if visit.seat in action.reached and visit.seen_as != visit.seat}
    _saw(night, action, {visit.house for visit in visits} | models, visits)


def in_sight(night: Night, action: Action) -> list[Visit]:
    return [visit for visit in night.visits if not night.escapes(visit.action, action.seat)]


def _saw(night: Night, action: Action, seats: set[int], visits: list[Visit]) -> None:
    notice = e.Told(action.seat, "saw", seats=tuple(sorted(seats)), about=action.house, how=action.ability.effect)
    night.tell(notice, [*action.causes, *(visit.position for visit in visits)])
    night.spend(action)


EFFECTS = [
    Effect("watch", Night.arrive, watch, looks=True, arrow="look"),
    Effect("follow", Night.arrive, follow, looks=True, arrow="look"),
]
