"""What a rule system is written with, in one import."""

from referee.dice.roller import Roll
from referee.errors import nearest
from referee.game.citations import citations_beside
from referee.game.outcomes import GmAlerted, Outcome
from referee.game.state import put
from referee.kits.tabletop.arguments import Arguments, proper_name, spelling
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.commands import COMMON
from referee.kits.tabletop.entries import name_in
from referee.kits.tabletop.events import Change, Rolled, SheetChange, change_for, stored_as
from referee.kits.tabletop.play import Play, names_of
from referee.kits.tabletop.pools import Pools
from referee.kits.tabletop.refusal import Faults, Hint, Refusal
from referee.kits.tabletop.rulebook import Rulebook
from referee.kits.tabletop.ruleset import TabletopRuleset
from referee.kits.tabletop.sheet import COUNTERS, HP, MAX_HP, MOST, XP, Character, Section, Sheet, Value
from referee.kits.tabletop.sheet_form import Budget, Part, Sketch, as_choices
from referee.kits.tabletop.system import Command, System
from referee.log.record import EVERYONE, TO_GM, Viewer
from referee.reading.commands import Said
from referee.reading.names import MAX_NAME
from referee.reading.tables import Table

__all__ = [
    "COMMON",
    "COUNTERS",
    "EVERYONE",
    "HP",
    "MAX_HP",
    "MAX_NAME",
    "MOST",
    "TO_GM",
    "XP",
    "Arguments",
    "Board",
    "Budget",
    "Change",
    "Character",
    "Command",
    "Faults",
    "GmAlerted",
    "Hint",
    "Outcome",
    "Part",
    "Play",
    "Pools",
    "Refusal",
    "Roll",
    "Rolled",
    "Rulebook",
    "Said",
    "Section",
    "Sheet",
    "SheetChange",
    "Sketch",
    "System",
    "Table",
    "TabletopRuleset",
    "Value",
    "Viewer",
    "as_choices",
    "change_for",
    "citations_beside",
    "name_in",
    "names_of",
    "nearest",
    "proper_name",
    "put",
    "spelling",
    "stored_as",
]  # fmt: skip
