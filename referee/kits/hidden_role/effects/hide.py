"""A hider is safe behind another player, and a babysitter protects one. Either pair can die together (N8)."""

from referee.kits.hidden_role.api import Action, Dawn, Effect, Night, Outcome
from referee.kits.hidden_role.effects.protect import PatientGuarded, protect


class PlayerHid(Outcome, frozen=True):
    seat: int
    behind: int


def hide(night: Night, action: Action) -> None:
    night.hold(action, "hide", action.seat, PlayerHid(action.seat, night.arrive(action)[0]))


def fall_with_the_cover(night: Night) -> None:
    for action in night.done_with("hide"):
        _follow(night, action.seat, action.reached[0], night.held("hide", action.seat)[0].position)


def fall_with_the_sitter(night: Night) -> None:
    for action in night.done_with("babysit"):
        _follow(night, action.reached[0], action.seat, action.causes[0])


def _follow(night: Night, seat: int, other: int, cause: int) -> None:
    if other in night.slain:
        night.succumb(seat, night.board.setup.night_cause, cause, night.bodies[other].fall)


EFFECTS = [
    Effect(
        "hide",
        hide,
        at_dawn=fall_with_the_cover,
        dawn_order=Dawn.DEATHS,
        changes=("kill",),
        defence=PlayerHid,
        explains={PlayerHid: "{{ name(event.seat) }} hides behind {{ name(event.behind) }}."},
    ),
    Effect(
        "babysit",
        protect,
        at_dawn=fall_with_the_sitter,
        dawn_order=Dawn.DEATHS,
        changes=("kill",),
        arrow="guard",
        defence=PatientGuarded,
    ),
]
