"""What a message was taken to mean, whether or not the rules then allowed it."""

from typing import Any, Final

import msgspec

from referee.reading.intentions import Confirms, Signup, Wants
from referee.reading.message import Channel


class Meaning(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It is recorded with the message's step, so that no later reader can change it."""

    signup: Signup = ""
    too_soon: bool = False  # it has a command for a game that has not started
    confirms: Confirms = ""
    wants_count: bool = False
    call: str = ""  # what it asks of the GM
    play: dict[str, Any] = {}  # the ruleset's part, such as a vote or some commands, as plain data
    channel: Channel | None = None  # where it belongs, if it came from a form or the GM and not from the forum
    seats: tuple[int | None, ...] = ()  # those that a GM's act names, if an undo has renumbered or removed them
    in_doubt: bool = False  # an undo may have changed what it refers to, and its first reader is gone
    wants: Wants = ""  # what an "in" or "out" is about. With none it is a seat, and a full game only alerts the GM.
    signup_doubted: Signup = ""  # it may be a try at this, and is asked about

    @property
    def waits_for_seat(self) -> bool:
        """A ruleset that takes late joiners says so of a part that it wants to keep until they are let in."""
        return bool(self.play.get("waits_for_seat"))


TALK: Final = Meaning()


def plain(play: msgspec.Struct | None) -> dict[str, Any]:
    """A ruleset's part, just as it will come back from the log."""
    return {} if play is None else msgspec.json.decode(msgspec.json.encode(play), type=dict[str, Any])
