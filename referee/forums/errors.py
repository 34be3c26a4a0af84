"""Why a forum did not do as asked. The kind says whether a write was stored, and so what the caller may do next."""

from referee.errors import RefereeError


class ForumError(RefereeError):
    """The message is one line, and holds no credential and no private text."""


class TryLater(ForumError):
    """Surely not stored. The same call may work after `wait` seconds."""

    def __init__(self, message: str, wait: float) -> None:
        super().__init__(message)
        self.wait = wait


class Refused(ForumError):
    """Surely not stored, and the same call will fail until someone changes something."""


class LoginRefused(Refused):
    """The key or password is wrong. Every call to this forum will fail."""


class NotFound(Refused):
    """It does not exist, or the account may not see it."""


class UnknownAccount(Refused):
    """No account has this name, or another account has it now."""


class ConversationUnusable(Refused):
    """It is gone, closed or public, or other people can read it than those named. Open a new one."""


class Unsupported(Refused):
    """This engine has no way to do it."""


class HeldForApproval(ForumError):
    """Stored, but unseen until a moderator approves it. Do not send it again."""


class ResultUnknown(ForumError):
    """It may have been stored. Look for its reference before sending it again."""
