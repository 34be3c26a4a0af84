"""The GM's choice of what a finished game's page shows. It is never rewound."""

from typing import Final, Literal, get_args

from referee.log.record import Event

Extra = Literal["chats", "pms", "letters", "reasons"]
EXTRAS: Final[tuple[Extra, ...]] = get_args(Extra)


class ReplayChosen(Event, frozen=True):
    """With no extras, the page has the game alone: orders as they were taken, results and public posts."""

    withheld: bool = False
    extras: tuple[Extra, ...] = ()
    by: str = ""
