"""Effects that change where other actions land, or whether they do: blocks, locks, rides and lodging."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.night import attacks
from referee.kits.hidden_role.night.scene import Action, Night

EARLY_BLOCK = "early-block"


def bring_blocks_forward(night: Night) -> None:
    """A block on someone who would act before it goes at the early step, if the night has one (C5, C10)."""
    steps = night.board.setup.night
    if EARLY_BLOCK not in steps:
        return
    own_step = {action.seat: steps.index(action.ability.step) for action in night.actions}
    for action in night.actions:
        if action.ability.effect == "block" and own_step.get(action.house, len(steps)) < own_step[action.seat]:
            action.step = EARLY_BLOCK


def block(night: Night, action: Action) -> None:
    for seat in night.arrive(action):
        took = "unblockable" not in night.board.role(seat).traits
        position = night.record(action, e.PlayerBlocked(seat, action.seat, took))
        if took:
            night.blocks[seat][action.seat] = position
    night.spend(action)


def jail(night: Night, action: Action) -> None:
    block(night, action)
    for seat in action.reached:
        attacks.guard(night, action, seat)


def tell_the_blocked(night: Night) -> None:
    for seat, blocks in sorted(night.blocks.items()):
        if blocks:
            night.hint(e.Told(seat, "blocked" if len(blocks) == 1 else "blocked-twice"), list(blocks.values()))


def lock(night: Night, action: Action) -> None:
    night.locks[action.seat] = night.record(action, e.DoorLocked(action.seat))
    night.spend(action)


def swap(night: Night, action: Action) -> None:
    one, other = action.order.targets
    night.visit(action, one)
    night.visit(action, other)
    night.spend(action)
    riders = night.beds[one], night.beds[other]
    if doors := [held for rider in riders if (held := night.door_holds(action, rider))]:
        night.hint(e.Told(action.seat, "ride-failed"), doors)
        return
    night.beds[other], night.beds[one] = riders
    ride = night.record(action, e.BedsSwapped(riders, action.seat))
    night.rides[one], night.rides[other] = [*night.rides[other], ride], [*night.rides[one], ride]
    for rider in riders:
        night.hint(e.Told(rider, "moved"), [ride])


def lodge(night: Night, action: Action) -> None:
    host = action.house
    night.visit(action, host)
    if night.board.role(host).side != night.board.setup.bonds[action.ability.bond].side:
        night.hint(e.Told(action.seat, "turned-away", about=host), action.causes)
        return
    night.hosts[action.seat] = host
    night.lodgings[action.seat] = night.record(action, e.OrphanLodged(action.seat, host))
    night.hint(e.Told(action.seat, "taken-in", about=host), [night.lodgings[action.seat]])
