"""What the pages need to know of each kit. A kit's templates are in templates/web/console, under its name."""

from typing import Any

from referee.game.ruleset import Ruleset
from referee.web.kits.hidden_role import HiddenRole
from referee.web.kits.kit import Kit
from referee.web.kits.tabletop import Tabletop

KITS = (HiddenRole(), Tabletop(), Kit())


def kit_of(rules: Ruleset[Any]) -> Kit:
    return next(kit for kit in KITS if kit.fits(rules))
