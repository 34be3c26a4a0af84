"""The one door in. The command line, and any other front end, calls these and nothing deeper."""

from typing import TYPE_CHECKING

from referee import lazy
from referee.errors import RefereeError
from referee.reading.message import Message

__all__ = ["Game", "Message", "Receipt", "Referee", "RefereeError", "read_game_file"]

if TYPE_CHECKING:
    from referee.app.game import Game
    from referee.app.receipt import Receipt
    from referee.app.referee import Referee, read_game_file

lazy.names(__name__, Game="game", Receipt="receipt", Referee="referee", read_game_file="referee")
# A command that only looks at a game needs few of these.
lazy.modules(__name__, "configuring", "gm_acts", "inbox", "log_text", "previews", "published", "undo")
