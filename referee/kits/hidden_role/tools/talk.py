"""Who may not post, and when: the dead never, and no one by night if the game bans it."""

from collections.abc import Iterator
from itertools import zip_longest

from referee.app.kit import Silence
from referee.app.read_model import ReadModel
from referee.game.outcomes import PhaseOpened
from referee.kits.hidden_role.events import RemovalAnnounced
from referee.kits.hidden_role.roles import Setup


def is_banned(setup: Setup, phase: str) -> bool:
    return setup.house.ban_night_talk and setup.is_night(phase)


def silences(model: ReadModel) -> Iterator[Silence]:
    board = model.state.board
    removals = {each.event.seat: each.position for each in model.history.every_standing(RemovalAnnounced)}
    for seat, position in removals.items():
        if not board.players[seat].alive:
            yield Silence("dead-posted", position, seat)
    openings = model.history.every_standing(PhaseOpened)
    for opened, following in zip_longest(openings, openings[1:]):
        if is_banned(board.setup, opened.event.kind):
            yield Silence("posted-at-night", opened.position, until=following.at if following else None)
