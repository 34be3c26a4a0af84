"""Leaves something with a player: proof of the sender's side, a piece of fruit, or a message (N9)."""

from referee.kits.hidden_role.api import Action, Dawn, Effect, Night, Told


def tell_the_receivers(night: Night) -> None:
    """In an order that says nothing of who sent what, or when."""
    notices = [(_notice(action), action) for action in night.done_with(*_KINDS)]
    for notice, action in sorted(notices, key=lambda pair: repr(pair[0])):
        night.tell(notice, action.causes)


def _notice(action: Action) -> Told:
    kind = _KINDS[action.ability.effect]
    words = (action.order.text,) if kind == "message" and action.order.text else ()  # one drawn by lot has none
    return Told(action.reached[0], kind, words, (action.seat,) if kind == "friendly" else ())


_KINDS = {"greet": "friendly", "vend": "fruit", "message": "message"}

# Each has the hook, since any may act alone by day. A notice is told only once.
EFFECTS = [Effect(name, Night.arrive, at_dawn=tell_the_receivers, dawn_order=Dawn.RESULTS) for name in _KINDS]
