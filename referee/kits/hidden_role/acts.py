"""What a GM can do in a hidden-role game, beyond the core's acts (V13)."""

from typing import Literal

from referee.game.acts import GmAct


class GmRemovedPlayer(GmAct, frozen=True):
    seat: int
    reveal: bool = True


class GmAssignedRole(GmAct, frozen=True):
    """With no role, it changes only the bonds."""

    seat: int
    role: str = ""
    team: str = ""
    bonds: dict[str, int] = {}  # noqa: RUF012 - msgspec copies the default
    tells_team: bool = False  # those whom it takes an ally from are told so

    @property
    def seats(self) -> tuple[int, ...]:
        return self.seat, *self.bonds.values()


class GmRestoredUse(GmAct, frozen=True):
    seat: int
    ability: str = ""


class GmOverruledNight(GmAct, frozen=True):
    """Whatever the rules make of this night, the seat is spared, is removed, or is told nothing."""

    phase: int
    seat: int
    ruling: Literal["spare", "remove", "silence"]


class GmOverruledDay(GmAct, frozen=True):
    """Whatever the votes say, the seat is voted out in place of anyone else, or is not voted out."""

    phase: int
    seat: int
    ruling: Literal["spare", "remove"]
