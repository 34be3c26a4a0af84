"""Co-GMs. Only a game's first GM names them, or one who was about to be revoked could let themselves back in."""

from referee.app.access import as_gm, gm_name
from referee.app.desk import Desk
from referee.app.game import Game
from referee.errors import RefereeError
from referee.game.acts import GmNamedGms
from referee.log.tokens import Grant
from referee.reading.names import account, valid_name


def is_first(desk: Desk, grant: Grant) -> bool:
    return not grant.name or grant == as_gm(desk)


def invite(game: Game, by: Grant, name: str) -> str:
    """Name a co-GM, unless they are one already, and make their link."""
    desk = _desk_of_first(game, by)
    if not desk.state.settings.gms:  # or the guest would become its first GM
        raise RefereeError("This game names no GM yet. Whoever runs the server must first add yours to its game file.")
    if not desk.state.settings.is_gm(name):
        game.act(GmNamedGms((*desk.state.settings.gms, valid_name(name)), by=gm_name(desk, by)))
    return game.access.link(as_gm(game.desk(), name))


def revoke(game: Game, by: Grant, name: str) -> None:
    desk = _desk_of_first(game, by)
    if (grant := as_gm(desk, name)) == by:
        raise RefereeError("You cannot revoke yourself.")
    game.access.revoke(grant)
    if not desk.state.ending:  # a finished game takes no act
        others = tuple(each for each in desk.state.settings.gms if account(each) != grant.name)
        game.act(GmNamedGms(others, by=gm_name(desk, by)))


def require_may_undo(game: Game, by: Grant, entry: int) -> None:
    """To void or admit a change of GMs is to make one."""
    if any(each.position == entry for each in game.desk().history.every(GmNamedGms)):
        _desk_of_first(game, by)


def _desk_of_first(game: Game, by: Grant) -> Desk:
    desk = game.desk()
    if not is_first(desk, by):
        raise RefereeError(f"Only {desk.state.settings.gms[0]} can add or revoke a co-GM.")
    return desk
