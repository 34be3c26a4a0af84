"""From the first sign-up to the first phase."""

from hashlib import sha256
from typing import Any

import msgspec

from referee.errors import RefereeError, nearest
from referee.game import outcomes as o
from referee.game import seating, waiting_lists
from referee.game.game_file import MAX_PLAYERS
from referee.game.meaning import Meaning
from referee.game.ruleset import Turn
from referee.game.settings import Settings
from referee.game.state import CONFIRMATION, SIGNUPS
from referee.log.record import EVERYONE
from referee.reading.message import THREAD, Message
from referee.reading.names import account, valid_name


def take_signup(turn: Turn[Any], message: Message, meaning: Meaning) -> None:
    said, from_gm = meaning.signup, turn.state.settings.is_gm(message.author)
    if (message.channel != THREAD and not said) or (meaning.too_soon and not from_gm):
        turn.emit(o.GmAlerted("before-the-start", message.author))
    if from_gm:
        return
    if meaning.signup_doubted:
        turn.emit(o.SignupQueried(message.author, meaning.signup_doubted), EVERYONE)
    elif said == "in" and meaning.wants in ("", "seat"):
        _ask_for_seat(turn, message, waits=bool(meaning.wants))
    elif said and _give_up_seat(turn, message.author, even_if_full=bool(meaning.wants)):
        _go_on_list(turn, message, meaning)
        waiting_lists.fill_seats(turn)


def take_latecomer(turn: Turn[Any], message: Message, meaning: Meaning) -> None:
    """One who has no seat writes once the game has begun."""
    if meaning.signup == "in" and (meaning.wants != "watch" or message.channel != THREAD):
        turn.emit(
            o.GmAlerted("replacement-offered" if meaning.wants == "reserve" else "sign-ups-closed", message.author)
        )
    has_played = turn.state.roster.exact(message.author) is not None  # and so can take no other seat
    if not turn.state.ending and (not has_played or meaning.wants == "watch" or meaning.signup == "out"):
        _go_on_list(turn, message, meaning)


def sign_up(turn: Turn[Any], name: str, joins: bool) -> None:
    """The GM may go over the cap."""
    listed = _signed_up(turn, name)
    if joins and (listed or turn.state.settings.is_gm(name)):
        raise RefereeError(f"{name} is already in this game.")
    if joins:
        turn.emit(o.SignedUp(valid_name(name), ""), EVERYONE)
    elif waiting_lists.listed_as(turn.state, name):
        waiting_lists.take_off(turn, name)
    elif listed:
        turn.emit(o.SignedOut(listed), EVERYONE)
        waiting_lists.fill_seats(turn)
    else:
        raise RefereeError(f"{name} has not signed up. {nearest(name, (s.name for s in turn.state.signups))}")


def change_settings(turn: Turn[Any], settings: Settings) -> None:
    _require_signups(turn)
    turn.emit(o.SettingsChanged(turn.state.settings.changed_to(settings)))
    waiting_lists.fill_seats(turn)


def start(turn: Turn[Any]) -> None:
    _require_signups(turn)
    signups = turn.state.signups
    if not signups:
        raise RefereeError("No one has signed up. Feed in the sign-up posts, or use `referee signup NAME`.")
    posts = "".join(signup.digest for signup in signups)
    salt = sha256(posts.encode()).hexdigest() if posts else ""
    turn.emit(o.GameStarted(tuple(signup.name for signup in signups), salt), EVERYONE)
    seating.share_seats(turn)
    turn.rules.deal(turn)
    if turn.state.settings.confirmations:
        turn.open_phase(CONFIRMATION)
    else:
        turn.rules.begin(turn)


def confirm(turn: Turn[Any], seat: int) -> None:
    if not turn.state.seats[seat].confirmed:
        turn.emit(o.RoleConfirmed(seat), EVERYONE)
    seats = turn.state.seats
    if sum(each.confirmed for each in seats) >= min(turn.state.settings.confirmations, len(seats)):
        turn.rules.begin(turn)


def _ask_for_seat(turn: Turn[Any], message: Message, *, waits: bool) -> None:
    if _signed_up(turn, message.author):
        return
    if waiting_lists.has_room(turn.state):
        turn.emit(o.SignedUp(message.author, _digest(message)), EVERYONE)
        return
    if turn.state.settings.players or not waits:
        turn.emit(o.GmAlerted("sign-ups-closed", message.author))
    if waits:
        waiting_lists.add_replacement(turn, o.ReplacementListed(message.author, "full", _digest(message)))


def _give_up_seat(turn: Turn[Any], name: str, *, even_if_full: bool) -> bool:
    """Whether they are now without one. Only the GM can change a game file's list of players."""
    listed = _signed_up(turn, name)
    if listed and (turn.state.settings.players or (len(turn.state.signups) >= MAX_PLAYERS and not even_if_full)):
        turn.emit(o.GmAlerted("sign-ups-closed", name))
        return False
    if listed:
        turn.emit(o.SignedOut(listed), EVERYONE)
    return True


def _go_on_list(turn: Turn[Any], message: Message, meaning: Meaning) -> None:
    """Or off it, for an "out"."""
    name = message.author
    if meaning.signup == "out":
        waiting_lists.take_off(turn, name)
    elif meaning.wants == "watch":
        waiting_lists.add_spectator(turn, name)
    elif meaning.wants == "reserve":
        waiting_lists.add_replacement(turn, o.ReplacementListed(name, "offered", _digest(message)))
    elif meaning.wants == "seat":
        waiting_lists.add_replacement(turn, o.ReplacementListed(name, "late", _digest(message)))


def _digest(message: Message) -> str:
    return sha256(msgspec.json.encode([message.id, message.author, message.time, message.text])).hexdigest()


def _require_signups(turn: Turn[Any]) -> None:
    if turn.state.phase.kind != SIGNUPS:
        raise RefereeError("The game has already started.")


def _signed_up(turn: Turn[Any], name: str) -> str | None:
    return next((each.name for each in turn.state.signups if account(each.name) == account(name)), None)
