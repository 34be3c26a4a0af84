"""What a campaign's pages offer: the commands of its system, and that system's own forms."""

from functools import cache
from typing import Any

from referee.app import campaign
from referee.app.desk import Desk
from referee.game.ruleset import Ruleset
from referee.kits.tabletop.ruleset import TabletopRuleset
from referee.reading.tables import Table
from referee.web.words import FOLDER


def is_tabletop(rules: Ruleset[Any]) -> bool:
    return isinstance(rules, TabletopRuleset)


def offered(desk: Desk) -> dict[str, Any]:
    return {"commands": campaign.commands(desk), "own": own_forms(desk.history.rules.name)}


@cache
def own_forms(ruleset: str) -> dict[str, Any]:
    """The kit's `forms.toml`, with each key that the system's has taken from that."""
    files = (FOLDER / "console" / folder / "forms.toml" for folder in ("tabletop", ruleset))
    return {key: value for file in files if file.is_file() for key, value in Table.read(file).values.items()}
