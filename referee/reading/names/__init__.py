"""Which player a name means."""

from typing import TYPE_CHECKING

from referee import lazy
from referee.reading.names.spelling import MAX_NAME, account, letters, one_slip, splits, valid_name

if TYPE_CHECKING:
    from referee.reading.names.lists import read_names, without_at_sign, without_marker
    from referee.reading.names.roster import Roster

__all__ = [
    "MAX_NAME",
    "Roster",
    "account",
    "letters",
    "one_slip",
    "read_names",
    "splits",
    "valid_name",
    "without_at_sign",
    "without_marker",
]

lazy.names(__name__, Roster="roster", read_names="lists", without_at_sign="lists", without_marker="lists")
