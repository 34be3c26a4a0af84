"""What a campaign's pages offer: the commands of its system, and that system's own forms."""

from functools import cache
from typing import Any

from referee.app.read_model import ReadModel
from referee.kits.tabletop.tools import campaign
from referee.reading.tables import Table
from referee.web.words import FOLDER


def offered(model: ReadModel) -> dict[str, Any]:
    return {"commands": campaign.commands(model), "own": own_forms(model.rules.name)}


@cache
def own_forms(ruleset: str) -> dict[str, Any]:
    """The kit's `forms.toml`, with each key that the system's has taken from that."""
    files = (FOLDER / "console" / folder / "forms.toml" for folder in ("tabletop", ruleset))
    return {key: value for file in files if file.is_file() for key, value in Table.read(file).values.items()}
