"""The one door in. The command line, and any other front end, calls these and nothing deeper."""

from importlib import import_module
from typing import TYPE_CHECKING

from referee.errors import RefereeError
from referee.reading.message import Message

__all__ = ["Game", "Message", "Receipt", "Referee", "RefereeError", "read_game_file"]

if TYPE_CHECKING:
    from referee.app.game import Game
    from referee.app.receipt import Receipt
    from referee.app.referee import Referee, read_game_file
else:
    _HOMES = {"Game": "game", "Receipt": "receipt", "Referee": "referee", "read_game_file": "referee"}

    def __getattr__(name):
        """Each is loaded on first use, so that a command that opens no game starts fast."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
