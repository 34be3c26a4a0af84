"""Which player a name means."""

from referee.reading.names.lists import read_names, without_at_sign, without_marker
from referee.reading.names.roster import Roster
from referee.reading.names.spelling import MAX_NAME, account, letters, one_slip, splits, valid_name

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
