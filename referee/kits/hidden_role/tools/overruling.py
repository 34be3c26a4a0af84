"""The act by which the GM overrules a day or a night."""

from typing import Literal

from referee.errors import RefereeError
from referee.game.acts import GmAct
from referee.kits.hidden_role.acts import GmOverruledDay, GmOverruledNight

Ruling = Literal["spare", "remove", "silence"]


def overruling(phase: int, seat: int, ruling: Ruling, *, day: bool, by: str = "", why: str = "") -> GmAct:
    if not day:
        return GmOverruledNight(phase, seat, ruling, by=by, why=why)
    if ruling == "silence":
        raise RefereeError("A day gives no results to withhold. You can spare or remove a player.")
    return GmOverruledDay(phase, seat, ruling, by=by, why=why)
