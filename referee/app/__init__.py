"""The one door in. The command line, and any other front end, calls these and nothing deeper."""

from referee.app.game import Game
from referee.app.receipt import Receipt
from referee.app.referee import Referee, read_game_file
from referee.errors import RefereeError
from referee.reading.message import Message

__all__ = ["Game", "Message", "Receipt", "Referee", "RefereeError", "read_game_file"]
