"""Whether a game has been put away. It is no part of the play, and is never rewound."""

from referee.log.record import Event


class GamePutAway(Event, frozen=True):
    """The game is off the front page and the service leaves it alone, until another of these brings it back."""

    away: bool = True
    by: str = ""
