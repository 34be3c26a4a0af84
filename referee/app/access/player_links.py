"""Adds a player's private link to their role card as it is shown or sent. The stored letter never has it."""

from msgspec.structs import replace

from referee.app.access.grants import as_player
from referee.app.access.leaked_links import NEW_LINK, send_new
from referee.app.game import Game
from referee.app.read_model import ReadModel
from referee.game.outbox import Letter
from referee.game.outcomes import SeatHandedOver
from referee.log.record import EVERYONE
from referee.reports import markup


def with_link(game: Game, letter: Letter) -> Letter:
    """A link that only this computer could open is left out."""
    if not (isinstance(letter.to, int) and welcomes(model := game.read(), letter) and game.access.reaches_players):
        return letter
    url, seen = game.access.link(as_player(model, letter.to)), model.view(EVERYONE)
    line = model.page(seen).line("link", link=lambda words: markup.link(words, url, seen.markup))
    return replace(letter, body=f"{letter.body}\n\n{line}")


def renew_all(game: Game) -> list[int]:
    """End every player's links and sign-ins, and write each a letter with a new link. Returns their seats.

    It is for when a GM leaves: any of them may have been shown to that GM, and no record says which.
    """
    model = game.read()
    seats = [seat for seat in game.access.seats_with_links(game.name) if seat < len(model.state.seats)]
    # The letters come first, so that a crash in between leaves no one locked out and untold.
    game.commit(lambda uow, receipt: [send_new(uow, receipt, seat, "link-renewed") for seat in seats])
    for seat in seats:
        game.access.revoke(as_player(model, seat))
    return seats


def welcomes(model: ReadModel, letter: Letter) -> bool:
    """Whether it is the first letter to one of a seat's holders, or one that makes up for a link that was ended."""
    if not isinstance(letter.to, int) or letter.withdrawn:
        return False
    if letter.queued.occasion.startswith(NEW_LINK):
        return True
    first = next(each for each in model.outbox.letters.values() if each.to == letter.to and not each.withdrawn)
    events = [record.event for record in model.history.logged_step(letter.step)] if letter.step else []
    return first.reference == letter.reference or any(
        isinstance(event, SeatHandedOver) and event.seat == letter.to for event in events
    )
