"""What an effect is written with, in one import."""

from referee.game.outcomes import Outcome
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.effect import Dawn, Effect
from referee.kits.hidden_role.events import Told
from referee.kits.hidden_role.night.state import Action, Night

__all__ = ["Action", "Board", "Dawn", "Effect", "Night", "Outcome", "Told"]
