"""Effects that learn things. All arrive first and look afterwards, so that they can see each other (C5)."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.night.scene import Action, Night, Visit


def arrive(night: Night, action: Action) -> None:
    night.arrive(action)


def disguise(night: Night, action: Action) -> None:
    house, like = action.order.targets
    night.record(action, e.DisguiseWorn(action.seat, like))
    night.visit(action, house, seen_as=like)
    night.spend(action)


def inspect(night: Night, action: Action) -> None:
    """The result carries the name that was given. A host's comes second, with no name (C14, C31, C41)."""
    for index, seat in enumerate(action.reached):
        about = None if index else action.house
        for kind, words in _reading(night, action, seat):
            night.tell(e.Told(action.seat, kind, words, about=about), action.causes, once=False)
    night.spend(action)


def watch(night: Night, action: Action) -> None:
    found, *hosts = action.reached
    door = night.door(action)
    visits = [
        visit
        for visit in night.visits
        if visit.seat != action.seat and (visit.house == door or (visit.house in hosts and visit.seat != found))
    ]
    _saw(night, action, {visit.seen_as for visit in visits}, visits)


def follow(night: Night, action: Action) -> None:
    """A disguise leaves two trails: the wearer's, which also leads to its model, and a false one (C44)."""
    visits = [visit for visit in night.visits if visit.seat in action.reached or visit.seen_as in action.reached]
    models = {visit.seen_as for visit in visits if visit.seat in action.reached and visit.seen_as != visit.seat}
    _saw(night, action, {visit.house for visit in visits} | models, visits)


def _reading(night: Night, action: Action, seat: int) -> list[tuple[str, tuple[str, ...]]]:
    board, role = night.board, night.board.role(seat)
    if seat in night.bodies and not (action.ability.reads_the_dead or night.natural):
        return [("no-result", ())]
    if action.ability.learns == "role":
        return [("role", (role.shown_as or board.players[seat].role,))]
    if (trait := action.ability.learns) != "alignment":
        return [(trait if trait in role.traits else f"no-{trait}", ())]
    reads = role.reads_when_spent if role.reads_when_spent and board.is_spent(seat) else role.reads
    return [("alignment", (reads,)), *([(role.tell, ())] if role.tell else [])]


def _saw(night: Night, action: Action, seats: set[int], visits: list[Visit]) -> None:
    notice = e.Told(action.seat, "saw", seats=tuple(sorted(seats)), about=action.house, how=action.ability.effect)
    night.tell(notice, [*action.causes, *(visit.position for visit in visits)])
    night.spend(action)
