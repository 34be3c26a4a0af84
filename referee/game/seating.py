"""Who holds each seat, and by what names (V5, V8)."""

from typing import Any

from referee.errors import RefereeError
from referee.game import outcomes as o
from referee.game.game_file import MAX_PLAYERS
from referee.game.ruleset import Turn
from referee.log.record import EVERYONE
from referee.reading.names import account, valid_name


def add(turn: Turn[Any], name: str) -> None:
    """For a ruleset that takes late joiners."""
    if turn.state.settings.is_gm(name) or turn.state.roster.exact(name) is not None:
        raise RefereeError(f"{name} is already in this game.")
    if len(turn.state.seats) >= MAX_PLAYERS:
        raise RefereeError(f"A game has at most {MAX_PLAYERS} players.")
    turn.emit(o.SeatAdded(valid_name(name)), EVERYONE)


def share_seats(turn: Turn[Any]) -> None:
    """At the start, before any card is written."""
    for player, second in turn.state.settings.second_accounts.items():
        if (seat := turn.state.seat_of(player)) is None:
            raise RefereeError(f"{second} is to share a seat with {player}, who has not signed up.")
        if turn.state.seat_of(second) is not None:
            raise RefereeError(
                f"{second} is to share a seat with {player}, but has signed up too. Take one of them off."
            )
        turn.emit(o.SeatShared(seat, _new_holder(turn, seat, second)), EVERYONE)


def hand_over(turn: Turn[Any], seat: int, name: str) -> None:
    turn.emit(o.SeatHandedOver(seat, turn.state.seats[seat].name, _new_holder(turn, seat, name)), EVERYONE)
    turn.rules.welcome(turn, seat)


def rename(turn: Turn[Any], seat: int, name: str) -> None:
    if account(name) in map(account, turn.state.seats[seat].holders[1:]):
        raise RefereeError(f"{name} already shares that seat. To leave it to them alone, use `referee replace`.")
    turn.emit(o.PlayerRenamed(seat, _new_holder(turn, seat, name)), EVERYONE)


def add_alias(turn: Turn[Any], seat: int, alias: str) -> None:
    turn.emit(o.AliasAdded(seat, _unused(turn, seat, alias)), EVERYONE)


def name_gms(turn: Turn[Any], names: tuple[str, ...]) -> None:
    if both := [name for name in names if account(name) in map(account, turn.state.accounts)]:
        raise RefereeError(f"{both[0]} cannot be both a GM and a player.")
    turn.emit(o.GmsChanged(names), EVERYONE)


def _new_holder(turn: Turn[Any], seat: int, name: str) -> str:
    if turn.state.settings.is_gm(name):
        raise RefereeError(f"{name} is the GM, and knows every role.")
    if account(name) == account(turn.state.seats[seat].name):
        raise RefereeError(f"{name} already holds that seat.")
    return _unused(turn, seat, name)


def _unused(turn: Turn[Any], seat: int, name: str) -> str:
    """One who has held another seat knows two roles, and a vote for the name would be unclear."""
    taken = turn.state.roster.exact(name)
    if taken not in (None, seat):
        raise RefereeError(f'"{name}" already names the seat of {turn.state.seats[taken].name}.')
    return valid_name(name)
