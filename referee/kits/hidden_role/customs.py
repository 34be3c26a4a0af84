"""The points at which a ruleset makes the kit its own."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from referee.game.outcomes import GameEnded, Outcome
from referee.game.ruleset import Turn
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.events import DayDecided, OrderGiven
from referee.kits.hidden_role.roles import Setup


class Objection(NamedTuple):
    """Why an order is refused. It may rest only on what its sender already knows (C4)."""

    reason: str
    detail: str = ""


class Customs(ABC):
    """A ruleset must say who has won. For all the rest, the defaults add nothing to the kit."""

    effects: tuple[str, ...] = ()  # those that the customs see to themselves, and always leave `idle`

    @abstractmethod
    def ending(self, board: Board, day: DayDecided | None) -> GameEnded | None:
        """How the game has ended, if it has. `day` is the day that has just closed, if one has."""

    def is_cut_short(self, board: Board) -> bool:
        """Whether the game is over this moment, so that no lover follows and no parting shot is taken."""
        return False

    def adjust(self, setup: Setup) -> Setup:
        """Write the ruleset's own house rules into the definitions."""
        return setup

    def evolve(self, board: Board, event: Outcome) -> Board:
        """Apply the ruleset's own events."""
        return board

    def barred(self, board: Board, seat: int, ability: str) -> Objection | None:
        """Why a seat cannot use one of its role's abilities just now."""
        return None

    def objection(self, turn: Turn[Board], order: OrderGiven) -> Objection | None:
        """Why this order, which the kit would take, must be refused."""
        return None

    def order_given(self, turn: Turn[Board], order: OrderGiven, replaced: OrderGiven | None) -> None:
        """A night order now stands."""
        return

    def at_once(self, turn: Turn[Board], order: OrderGiven) -> None:
        """Carry out an ability that has no step in the night."""
        return

    def idle(self, board: Board) -> dict[int, str]:
        """The seats whose standing orders come to nothing tonight, each with the reason."""
        return {}

    def serves(self, ability: str) -> str:
        """The ability that this one only asks an ally to use. Once the team has ordered that, neither is awaited."""
        return ability

    def lynch_wording(self, board: Board, seat: int) -> str:
        return "lynch"

    def succession(self, turn: Turn[Board]) -> None:
        """Roles have been dealt or changed, or someone has been removed."""
        return
