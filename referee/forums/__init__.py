"""Connectors to forums. `connect` gives a `Forum`, which is the whole interface."""

from typing import Final

from referee.errors import RefereeError, nearest
from referee.forums.engine import Engine
from referee.forums.engines.discourse import Discourse
from referee.forums.engines.misago import Misago
from referee.forums.engines.phpbb import PhpBB
from referee.forums.engines.xenforo import XenForo
from referee.forums.errors import (
    ConversationUnusable,
    ForumError,
    HeldForApproval,
    LoginRefused,
    NotFound,
    Refused,
    ResultUnknown,
    TryLater,
    UnknownAccount,
    Unsupported,
)
from referee.forums.following import Cursor, Reading
from referee.forums.forum import Forum, Member
from referee.forums.posts import (
    Account,
    Conversation,
    ConversationId,
    Finding,
    Limits,
    Post,
    Presence,
    Private,
    Public,
    Search,
    Sent,
    ThreadId,
)
from referee.forums.settings import Pace, Secret
from referee.forums.splitting import split
from referee.forums.wire import Wire

__all__ = [
    "ENGINES", "Account", "Conversation", "ConversationId", "ConversationUnusable", "Cursor", "Finding", "Forum",
    "ForumError", "HeldForApproval", "Limits", "LoginRefused", "Member", "NotFound", "Pace", "Post", "Presence",
    "Private", "Public", "Reading", "Refused", "ResultUnknown", "Search", "Secret", "Sent", "ThreadId", "TryLater",
    "UnknownAccount", "Unsupported", "connect", "split",
]  # fmt: skip

ENGINES: Final[dict[str, type[Engine]]] = {"discourse": Discourse, "xenforo": XenForo, "phpbb": PhpBB, "misago": Misago}


def connect(engine: str, url: str, account: str, secret: Secret, pace: Pace | None = None) -> Forum:
    """A forum as one account sees it. Nothing is sent until the first call.

    `url` is the forum's front page. `secret` is an API key for Discourse and XenForo, and the account's password for
    phpBB and Misago. Make one `Forum` for each account and share it, so that its requests are paced together.
    """
    kind = ENGINES.get(engine.strip().lower())
    if kind is None:
        raise RefereeError(f'There is no connector for "{engine}". {nearest(engine, ENGINES)}')
    return Forum(kind(Wire(url, secret, pace or Pace(), kind.limits.gap), account, secret))
