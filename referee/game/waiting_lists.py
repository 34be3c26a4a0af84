"""Those who have no seat: the spectators, and the replacements in the order that they asked."""

from typing import Any

from referee.game import outcomes as o
from referee.game.game_file import MAX_PLAYERS
from referee.game.ruleset import Turn
from referee.game.state import State
from referee.log.record import EVERYONE
from referee.reading.names import account

MAX_LISTED = 100  # on each list, since the opening post names them all


def has_room(state: State[Any]) -> bool:
    """A game file that lists its players takes no sign-ups."""
    return not state.settings.players and len(state.signups) < (state.settings.max_players or MAX_PLAYERS)


def listed_as(state: State[Any], name: str) -> str | None:
    """The name as it is spelt on either list."""
    names = (*state.spectators, *(each.name for each in state.replacements))
    return next((each for each in names if account(each) == account(name)), None)


def add_spectator(turn: Turn[Any], name: str) -> None:
    spectators = turn.state.spectators
    if account(name) not in map(account, spectators):
        _add(turn, o.SpectatorListed(name), len(spectators))


def add_replacement(turn: Turn[Any], asked: o.ReplacementListed) -> None:
    """One who asks again keeps their place."""
    replacements = turn.state.replacements
    if (account(asked.name), asked.why) not in ((account(each.name), each.why) for each in replacements):
        _add(turn, asked, len(replacements))


def take_off(turn: Turn[Any], name: str) -> None:
    if listed := listed_as(turn.state, name):
        turn.emit(o.NameUnlisted(listed), EVERYONE)


def fill_seats(turn: Turn[Any]) -> None:
    """Before the start. One who only offered to be a replacement is never given a seat unasked."""
    for first in turn.state.replacements:
        if first.why != "offered" and has_room(turn.state):
            turn.emit(o.SignedUp(first.name, first.digest), EVERYONE)
            turn.emit(o.SeatFreed(first.name), EVERYONE)


def _add(turn: Turn[Any], event: o.SpectatorListed | o.ReplacementListed, length: int) -> None:
    if length < MAX_LISTED:
        turn.emit(event, EVERYONE)
    else:
        turn.emit(o.GmAlerted("list-is-full", event.name))
