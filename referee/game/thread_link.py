"""Where a game is played, if referee has no tie to its forum. It is no part of the play, and is never rewound."""

from referee.log.record import Event


class ThreadLinkGiven(Event, frozen=True):
    """The address is only shown to players. Referee never opens it."""

    url: str  # empty to take it back
    by: str = ""
