"""The reports of a round and of a session."""

from referee.kits.tabletop import events as e
from referee.kits.tabletop.board import Board, Stretch
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.sheet import Difference, differences


def of_round(play: Play) -> None:
    stretch = play.board.this_round
    play.announce(e.RoundReported(stretch.number, _changes(play.board, stretch), stretch.absent))


def of_session(play: Play) -> e.SessionReported:
    stretch = play.board.session
    return e.SessionReported(stretch.number, _changes(play.board, stretch), stretch.absent)


def next_session(play: Play, title: str = "") -> None:
    play.announce(of_session(play))
    play.announce(e.SessionBegan(play.board.session.number + 1, title))


def _changes(board: Board, stretch: Stretch) -> tuple[Difference, ...]:
    """A report is public, so it tells only of open sheets."""
    readable = (each for each in board.characters.values() if each.secrecy == "open")
    return tuple(found for each in readable for found in differences(each, stretch.sheets[each.name]))
