"""The points at which a kit makes the shared pages its own. As it stands, it serves any ruleset."""

from collections.abc import Sequence
from typing import Any

from referee.app import Game
from referee.app.desk import Desk
from referee.game.ruleset import Ruleset
from referee.web.doors import Door
from referee.web.visit import visit


class Kit:
    """The shared pages include these of its templates, where it has them.

    `new_game` is its part of the form. `starting`, `overview`, `closing`, `matter`, `tabs`, `players`, `seat_line` and
    `seat` are for the GM, `player` and `player_aside` for a player, and `public` for everyone.
    """

    name = "plain"
    doors: Sequence[Door] = ()
    takes_free_text = True  # whether a player's page may send whatever they type

    def fits(self, rules: Ruleset[Any]) -> bool:
        return True

    def for_new_game(self, rules: Ruleset[Any]) -> dict[str, Any]:
        """Values for its `new_game` template."""
        return {}

    def read_new_game(self, rules: Ruleset[Any], players: Sequence[str]) -> dict[str, Any]:
        """Its own keys of a game file, from the form."""
        return {}

    def for_overview(self, desk: Desk) -> dict[str, Any]:
        """Values for its `starting` and `overview` templates."""
        return {}

    def for_seat(self, desk: Desk, seat: int) -> dict[str, Any]:
        """Values for its `seat` template."""
        return {}

    def for_player(self, desk: Desk, seat: int, *, is_open: bool) -> dict[str, Any]:
        """Values for its `player` template. Unless forms are open, the desk may be ahead of what players know."""
        return {}

    def for_public(self, desk: Desk) -> dict[str, Any]:
        """Values for its `public` template, and any `posts` to list in place of all."""
        return {}

    def replay(self, game: Game) -> str | None:
        """A finished game as one page."""
        return None


def audited_page(game: Game) -> str:
    from referee.audit.files import Log  # slow to import, and only a finished game needs it
    from referee.audit.page import web_page
    from referee.audit.report import audit

    own = visit.console.referee.templates
    return web_page(game.desk(), audit(Log(list(game.entries())), templates=own if own and own.is_dir() else None))
