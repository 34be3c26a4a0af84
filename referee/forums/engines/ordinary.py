"""What an ordinary member's account meets on every engine: the limits, and the advice that a checkup gives on them."""

from math import ceil
from typing import Final

from referee.forums.engine import needs, wants
from referee.forums.errors import Refused, TryLater
from referee.forums.posts import Finding, Post

_USUAL_GAME: Final = 13  # players


class FloodLimit(TryLater):
    """The account wrote too lately. Until the wait is over, every new post and PM would meet the same."""


class CapReached(TryLater):
    """The account has used up an allowance. Nothing is broken, but the wait may be long."""


class ChatTooLarge(Refused):
    """The account may not write to so many at once."""


def posting(allowed: object) -> Finding:
    advice = (
        "The account cannot reply in this thread. If the thread is locked, ask a moderator to unlock it. "
        "If not, ask one to let the account post in this part of the forum."
    )
    return needs("posting", allowed, advice)


def editing(first: Post, *, editable: object, for_good: object) -> Finding:
    """`editable` is said of the thread's first post. `for_good` is that the account is known to have no time limit."""
    if not first.own:
        state = "Someone else started the thread, so the referee adds an opening post of its own below theirs."
        state += " The forum may let it edit that post only for a time."
    elif editable:
        state = "The forum may let the account edit its opening post only for a time."
    else:
        state = "The account cannot edit its opening post."
    advice = f"{state} The game runs all the same: an opening post that cannot be edited is left as it is."
    return wants("editing", editable and for_good, advice)


def locking(allowed: object, right: str) -> Finding:
    advice = f"The account cannot lock and unlock this thread. For that, ask the forum's staff to {right}."
    return needs("locking", allowed, advice)


def flood_limits(exempt: object, seconds: int, more: str = "") -> Finding:
    """`seconds` is how long each role card takes under the engine's usual limit."""
    minutes = ceil(_USUAL_GAME * seconds / 60)
    advice = (
        "The forum makes this account wait between messages, and the referee waits its turn. At the usual setting, "
        f"dealing roles takes about {seconds} seconds for each player, or {minutes} minutes for {_USUAL_GAME}. {more}"
    )
    return wants("flood limits", exempt, advice.strip())


def group_chats(roomy: object, room: str) -> Finding:
    advice = (
        f"The account can write to {room} at once, counting the GM. If a team's chat or the chat of the dead needs "
        "more, you are told, and can open that chat yourself."
    )
    return wants("group chats", roomy, advice)
