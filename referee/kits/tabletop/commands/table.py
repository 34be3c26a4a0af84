"""The campaign as a whole: who plays, where things stand, sessions and chapters."""

from referee.errors import RefereeError
from referee.game import seating
from referee.game.ruleset import Turn
from referee.kits.tabletop import events as e
from referee.kits.tabletop import reports, running
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.chapters import open_chapter
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.system import Command, system_of
from referee.kits.tabletop.ways import ADVICE, JOINERS, SLIPS


def status(play: Play, words: Arguments) -> None:
    play.tell(e.StandingShown())


def report(play: Play, words: Arguments) -> None:
    play.tell(reports.of_session(play))


def show_help(play: Play, words: Arguments) -> None:
    """A player is shown the GM's commands only by asking for one."""
    listed = [each for each in running.listed(system_of(play)) if play.is_gm or not each.gm_only]
    if words:
        listed = [running.find(play, running.inner(play, words.raw()).verb)]
    for_players = tuple(each.verb for each in listed if not each.gm_only)
    on_secrets = ADVICE in play.ways and "secret" in for_players
    play.tell(e.HelpShown(for_players, tuple(each.verb for each in listed if each.gm_only), on_secrets))


def join(play: Play, words: Arguments) -> None:
    try:
        for name in _joiners(words) if JOINERS in play.ways else [words.raw()]:
            _require_no_npc(play, name)
            let_in(play.turn, name.removeprefix("@"))
    except RefereeError as error:
        raise Refusal("cannot-join", detail=str(error)) from error


def _require_no_npc(play: Play, name: str) -> None:
    """A GM who has one join means the fight, and a seat cannot be taken away."""
    for each in play.board.of_seat(None) if SLIPS in play.ways else ():
        if each.name.casefold() == name.casefold():
            raise Refusal("joiner-is-an-npc", character=each.name)


def _joiners(words: Arguments) -> list[str]:
    """Commas part them. A forum name may hold "and", so that does only before the last of a list."""
    parts = words.parts()
    if not parts:
        raise Refusal("missing", what="name")
    if len(parts) > 1:
        parts += parts.pop().parts("and", "&")
    if unclear := [part for part in parts if len(part.copy().parts("and", "&")) > 1]:
        raise Refusal("one-name-or-two", written=str(unclear[0]))
    return [str(part) for part in parts]


def let_in(turn: Turn[Board], name: str) -> None:
    seating.add(turn, name)
    welcome(turn, len(turn.state.seats) - 1)


def welcome(turn: Turn[Board], seat: int) -> None:
    turn.emit(e.PlayerWelcomed(seat), (seat,))


def session(play: Play, words: Arguments) -> None:
    reports.next_session(play, words.rest())


def chapter(play: Play, words: Arguments) -> None:
    open_chapter(play.turn, words.rest())


COMMANDS = (
    Command("status", status, only_shows=True),
    Command("report", report, only_shows=True),
    Command("help", show_help, wraps=True, only_shows=True),
    Command("join", join, gm_only=True, announces=True),
    Command("session", session, gm_only=True, announces=True),
    Command("chapter", chapter, gm_only=True, announces=True),
)
