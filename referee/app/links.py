"""Adds a player's private link to their role card as it is shown or sent. The stored letter never has it."""

from msgspec.structs import replace

from referee.app.access import as_player
from referee.app.desk import Desk
from referee.app.exposure import NEW_LINK
from referee.app.game import Game
from referee.game.outbox import Letter
from referee.game.outcomes import SeatHandedOver
from referee.log.record import EVERYONE
from referee.reports import markup


def with_link(game: Game, letter: Letter) -> Letter:
    """A link that only this computer could open is left out."""
    if not (isinstance(letter.to, int) and welcomes(desk := game.desk(), letter) and game.access.reaches_players):
        return letter
    url, seen = game.access.link(as_player(desk, letter.to)), desk.view(EVERYONE)
    line = desk.page(seen).line("link", link=lambda words: markup.link(words, url, seen.markup))
    return replace(letter, body=f"{letter.body}\n\n{line}")


def welcomes(desk: Desk, letter: Letter) -> bool:
    """Whether it is the first letter to one of a seat's holders, or one that makes up for a link that was ended."""
    if not isinstance(letter.to, int) or letter.withdrawn:
        return False
    if letter.queued.occasion.startswith(NEW_LINK):
        return True
    first = next(each for each in desk.outbox.letters.values() if each.to == letter.to and not each.withdrawn)
    events = [record.event for record in desk.history.logged_step(letter.step)] if letter.step else []
    return first.reference == letter.reference or any(
        isinstance(event, SeatHandedOver) and event.seat == letter.to for event in events
    )
