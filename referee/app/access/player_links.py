"""Adds a player's private link to their role card as it is shown or sent. The stored letter never has it."""

from msgspec.structs import replace

from referee.app.access.grants import as_player
from referee.app.access.leaked_links import send_new
from referee.app.game import Game
from referee.app.outbox.chores import welcomes
from referee.game.outbox import Letter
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
