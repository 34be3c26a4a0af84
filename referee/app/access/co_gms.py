"""Co-GMs. Only a game's first GM names them, or one who was about to be revoked could let themselves back in."""

from referee.app.access.grants import as_gm, gm_name
from referee.app.game import Game
from referee.app.read_model import ReadModel
from referee.errors import RefereeError
from referee.game.acts import GmNamedGms
from referee.log.tokens import Grant
from referee.reading.names import account, valid_name


def is_first(model: ReadModel, grant: Grant) -> bool:
    return not grant.name or grant == as_gm(model)


def invite(game: Game, by: Grant, name: str) -> str:
    """Name a co-GM, unless they are one already, and make their link."""
    model = _as_first_gm(game, by)
    if not model.state.settings.gms:  # or the guest would become its first GM
        raise RefereeError("This game names no GM yet. Whoever runs the server must first add yours to its game file.")
    if not model.state.settings.is_gm(name):
        game.act(GmNamedGms((*model.state.settings.gms, valid_name(name)), by=gm_name(model, by)))
    return game.access.link(as_gm(game.read(), name))


def revoke(game: Game, by: Grant, name: str) -> None:
    model = _as_first_gm(game, by)
    if (grant := as_gm(model, name)) == by:
        raise RefereeError("You cannot revoke yourself.")
    game.access.revoke(grant)
    if not model.state.ending:  # a finished game takes no act
        others = tuple(each for each in model.state.settings.gms if account(each) != grant.name)
        game.act(GmNamedGms(others, by=gm_name(model, by)))


def require_may_undo(game: Game, by: Grant, entry: int) -> None:
    """To void or admit a change of GMs is to make one."""
    if any(each.position == entry for each in game.read().history.every(GmNamedGms)):
        _as_first_gm(game, by)


def _as_first_gm(game: Game, by: Grant) -> ReadModel:
    model = game.read()
    if not is_first(model, by):
        raise RefereeError(f"Only {model.state.settings.gms[0]} can add or revoke a co-GM.")
    return model
