"""Runs a night's orders through the ruleset's steps, then tells the morning's news."""

from referee.game.ruleset import Turn
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role import removal
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.night import attacks, changes, hindrances, information
from referee.kits.hidden_role.night.scene import Action, Body, Effect, Night
from referee.kits.hidden_role.roles import PASS
from referee.log.record import EVERYONE

EFFECTS: dict[str, Effect] = {
    "block": Effect(hindrances.block),
    "lock": Effect(hindrances.lock),
    "swap": Effect(hindrances.swap),
    "lodge": Effect(hindrances.lodge, changes.adopt),
    "protect": Effect(attacks.protect),
    "attack": Effect(attacks.attack),
    "superkill": Effect(attacks.superkill),
    "banish": Effect(attacks.banish),
    "douse": Effect(attacks.douse),
    "ignite": Effect(attacks.ignite),
    "defile": Effect(information.arrive, attacks.defile),
    "disguise": Effect(information.disguise),
    "inspect": Effect(information.arrive, information.inspect),
    "watch": Effect(information.arrive, information.watch),
    "follow": Effect(information.arrive, information.follow),
    "remember": Effect(changes.remember),
    "reveal": Effect(changes.reveal),
}


def resolve_night(turn: Turn[Board], customs: Customs) -> None:
    night = Night(turn, _actions(turn, customs))
    hindrances.bring_blocks_forward(night)
    steps = turn.board.setup.night
    waiting = sorted(night.actions, key=lambda action: (steps.index(action.step), action.seat))
    done: list[Action] = []
    for place, step in enumerate(steps):
        while action := _next(night, waiting, steps[: place + 1]):
            waiting.remove(action)
            if _carry_out(night, action):
                done.append(action)
        for action in done:
            if action.ability.then == step and (finish := EFFECTS[action.ability.effect].finish):
                finish(night, action)
    hindrances.tell_the_blocked(night)
    _dawn(night)


def _actions(turn: Turn[Board], customs: Customs) -> list[Action]:
    idle = customs.idle(turn.board)
    actions = []
    for order in sorted(turn.board.orders, key=lambda order: order.seat):
        if order.ability != PASS and order.seat in idle:
            turn.emit(e.ActionLost(order.seat, order.ability, idle[order.seat]), because=[order.step])
        elif order.ability != PASS:
            ability = turn.board.setup.abilities[order.ability]
            actions.append(Action(order, ability, ability.step, [order.step]))
    return actions


def _next(night: Night, waiting: list[Action], steps: tuple[str, ...]) -> Action | None:
    due = (action for action in waiting if action.step in steps)
    return next((action for action in due if not attacks.must_wait(night, action, waiting)), None)


def _carry_out(night: Night, action: Action) -> bool:
    if hindrance := night.hindrance(action):
        why, causes = hindrance
        night.record(action, e.ActionLost(action.seat, action.order.ability, why), *causes)
        return False
    EFFECTS[action.ability.effect].act(night, action)
    return True


def _dawn(night: Night) -> None:
    """Nothing is told in the order it happened, since that order would give away who did it (C46)."""
    turn = night.turn
    for seat in turn.board.living:
        if night.overruled(seat, "remove"):
            night.bodies[seat] = Body(removal.fell(turn, seat, "gm"), e.RemovalAnnounced(seat, "unknown"), "", False)
    for seat, body in sorted(night.bodies.items()):
        removal.announce(turn, body.announcement, body.fall, reveal=seat not in night.defiled, note=body.note)
    for announcement, cause in sorted(night.announcements, key=lambda pair: repr(pair[0])):
        turn.emit(announcement, EVERYONE, because=[cause])
