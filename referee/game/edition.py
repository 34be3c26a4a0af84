"""Which release of referee wrote each stretch of a log."""

import re
from typing import Final

from referee.errors import RefereeError
from referee.log.record import Event, UnknownEvent

# It goes up whenever referee reads messages differently or has new events. events/README.md says how.
EDITION: Final = 2
FIRST_EDITION: Final = 1  # version 1.0.0, which recorded neither what a message meant nor that it was held


class Upgraded(Event, frozen=True):
    """From here on, the log is written by a later edition."""

    edition: int


class NewerEdition(RefereeError):
    def __init__(self, found: int, fault: str = "") -> None:
        super().__init__(
            f"This game has been run by edition {found} of referee, and this is edition {EDITION}"
            f"{f', for which {fault}' if fault else ''}. Upgrade it."
        )


def edition_named_in(error: UnknownEvent) -> int:
    """A game's first record says which edition made it, even if that has added what this one cannot read."""
    found = re.search(rb'"edition":\s*(\d{1,9})', error.line)
    return int(found[1]) if found else FIRST_EDITION
