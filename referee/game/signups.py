"""From the first sign-up to the first phase."""

from hashlib import sha256
from typing import Any

import msgspec

from referee.errors import RefereeError, nearest
from referee.game import outcomes as o
from referee.game.game_file import MAX_PLAYERS
from referee.game.meaning import Meaning
from referee.game.ruleset import Turn
from referee.game.settings import Settings
from referee.game.state import CONFIRMATION, SIGNUPS
from referee.log.record import EVERYONE
from referee.reading.message import THREAD, Message
from referee.reading.names import account, valid_name


def take_signup(turn: Turn[Any], message: Message, meaning: Meaning) -> None:
    """A game file that lists its players takes no sign-ups."""
    said, from_gm = meaning.signup, turn.state.settings.is_gm(message.author)
    if (message.channel != THREAD and not said) or (meaning.too_soon and not from_gm):
        turn.emit(o.GmAlerted("before-the-start", message.author))
    if not said or from_gm:
        return
    listed = _signed_up(turn, message.author)
    if bool(listed) == (said == "in"):
        return
    if turn.state.settings.players or len(turn.state.signups) >= MAX_PLAYERS:
        turn.emit(o.GmAlerted("sign-ups-closed", message.author))
    elif listed:
        turn.emit(o.SignedOut(listed), EVERYONE)
    else:
        post = msgspec.json.encode([message.id, message.author, message.time, message.text])
        turn.emit(o.SignedUp(message.author, sha256(post).hexdigest()), EVERYONE)


def sign_up(turn: Turn[Any], name: str, joins: bool) -> None:
    listed = _signed_up(turn, name)
    if joins and (listed or turn.state.settings.is_gm(name)):
        raise RefereeError(f"{name} is already in this game.")
    if joins:
        turn.emit(o.SignedUp(valid_name(name), ""), EVERYONE)
    elif listed:
        turn.emit(o.SignedOut(listed), EVERYONE)
    else:
        raise RefereeError(f"{name} has not signed up. {nearest(name, (s.name for s in turn.state.signups))}")


def change_settings(turn: Turn[Any], settings: Settings) -> None:
    _require_signups(turn)
    turn.emit(o.SettingsChanged(turn.state.settings.changed_to(settings)))


def start(turn: Turn[Any]) -> None:
    _require_signups(turn)
    signups = turn.state.signups
    if not signups:
        raise RefereeError("No one has signed up. Feed in the sign-up posts, or use `referee signup NAME`.")
    posts = "".join(signup.digest for signup in signups)
    salt = sha256(posts.encode()).hexdigest() if posts else ""
    turn.emit(o.GameStarted(tuple(signup.name for signup in signups), salt), EVERYONE)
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


def _require_signups(turn: Turn[Any]) -> None:
    if turn.state.phase.kind != SIGNUPS:
        raise RefereeError("The game has already started.")


def _signed_up(turn: Turn[Any], name: str) -> str | None:
    return next((each.name for each in turn.state.signups if account(each.name) == account(name)), None)
