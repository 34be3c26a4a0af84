"""The points at which a kit makes the shared pages its own. As it stands, it serves any ruleset."""

from collections.abc import Sequence
from typing import Any

from referee.app.kit import Kit
from referee.app.read_model import ReadModel
from referee.game.ruleset import Ruleset
from referee.game.settings import Settings
from referee.web.auth import GuardedRoutes


class KitPages:
    """The shared pages include these of its templates, where it has them.

    `new_game` is its part of the form. `starting`, `overview`, `closing`, `matter`, `tabs`, `players`, `seat_line` and
    `seat` are for the GM, `to_do`, `last_result`, `player` and `player_aside` for a player, and `public` and
    `house_rules` for everyone.
    """

    routes: Sequence[GuardedRoutes] = ()
    takes_free_text = True  # whether a player's page may send whatever they type

    def for_new_game(self, rules: Ruleset[Any], settings: Settings | None) -> dict[str, Any]:
        """Values for its `new_game` template, which also shows the settings of a game that has not started."""
        return {}

    def read_new_game(self, rules: Ruleset[Any]) -> dict[str, Any]:
        """Its own keys of a game file, from the form."""
        return {}

    def for_overview(self, model: ReadModel) -> dict[str, Any]:
        """Values for its `starting` and `overview` templates."""
        return {}

    def for_seat(self, model: ReadModel, seat: int) -> dict[str, Any]:
        """Values for its `seat` template."""
        return {}

    def for_player(self, model: ReadModel, seat: int, *, is_open: bool) -> dict[str, Any]:
        """Values for its `player` template. Unless forms are open, the model may be ahead of what players know."""
        return {}

    def for_public(self, model: ReadModel) -> dict[str, Any]:
        """Values for its `public` template, and any `posts` to list in place of all."""
        return {}


def pages_of(kit: Kit) -> KitPages:
    return kit.pages() or KitPages()
