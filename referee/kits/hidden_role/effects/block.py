"""Stops a player's action. A jail protects them too."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Effect, Night, Outcome
from referee.kits.hidden_role.effects.protect import PatientGuarded, guard

EARLY_BLOCK = "early-block"
_EXPLAINED = "{{ name(event.by) }} {{ 'blocks' if event.took else 'cannot block' }} {{ name(event.seat) }}."


class PlayerBlocked(Outcome, frozen=True):
    seat: int
    by: int
    took: bool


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
        position = night.record(action, PlayerBlocked(seat, action.seat, took))
        if took:
            night.blocks[seat][action.seat] = position
    night.spend(action)


def jail(night: Night, action: Action) -> None:
    block(night, action)
    for seat in action.reached:
        guard(night, action, seat)


def tell_the_blocked(night: Night) -> None:
    for seat, blocks in sorted(night.blocks.items()):
        if blocks:
            night.hint(e.Told(seat, "blocked" if len(blocks) == 1 else "blocked-twice"), list(blocks.values()))


EFFECTS = [
    Effect(
        "block",
        block,
        changes=("happen",),
        at_dusk=bring_blocks_forward,
        at_dawn=tell_the_blocked,
        arrow="meddle",
        explains={PlayerBlocked: _EXPLAINED},
    ),
    Effect("jail", jail, changes=("happen", "kill"), arrow="meddle", defence=PatientGuarded),
]
