"""The names of an author's stats and macros, which people put among dice or try as commands."""

import re
from collections.abc import Collection
from typing import NamedTuple

from referee.kits.tabletop import running
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.sheet import COUNTERS, INVENTORY, Character
from referee.kits.tabletop.system import System, system_of
from referee.reading.commands import ROLL, Said

_ENDS_A_TURN = re.compile(r"end ?(?:(?:my )?turn\b|$)|(?:skip|finished|finish)$", re.IGNORECASE)
_TERMS = r"^(?:\d+ ?# ?)?\d*d[\d%f]\w*(?: ?[-+] ?(?:\d*d?\d\w*|\{[^{}]*\}))*"


class OwnNames(NamedTuple):
    numbers: Collection[str] = ()  # those that can be added to dice
    verbs: Collection[str] = ()  # the first word of whatever can be rolled by name
    character: str = "NAME"

    @classmethod
    def of(cls, system: System, board: Board, seat: int | None) -> "OwnNames":
        """The GM, who has no seat, may roll for anyone."""
        theirs = board.in_play if seat is None else board.of_seat(seat)
        numbers = {name for each in theirs for name in numbers_of(system, board, each).keys() - each.entries(INVENTORY)}
        counters = {name for each in theirs for name in each.entries(COUNTERS)}
        listed = (name for part in system.sections(board) if part.kind is int for name in part.names)
        owners = [""] if seat is None else [each.name for each in theirs]
        macros = (name for owner in owners for name in board.props.macros.get(owner, {}))
        verbs = {name.lower().partition(" ")[0] for name in (*(numbers - counters), *listed, *macros)}
        return cls(numbers - _scores(system, board, theirs), verbs, theirs[0].name if theirs else "NAME")

    def in_braces(self, dice: str) -> str:
        """So that "d20+stealth" is "d20+{stealth}". In "1d20 - stealth" it is a label, and "dex mod" is not "dex"."""
        names = "|".join(map(re.escape, sorted(self.numbers, key=lambda name: (-len(name), name))))
        added = rf"({_TERMS}(?: ?\+ ?|-))({names})(?![\w'’]| (?:mod|bonus|sav))"
        while names and (found := re.match(added, dice, re.IGNORECASE)):
            dice = f"{found[1]}{{{found[2]}}}{dice[found.end() :]}"
        return dice


def _scores(system: System, board: Board, characters: Collection[Character]) -> set[str]:
    """Names that give a score, though "d20+str" means the modifier that is worked out from it."""
    derived = {name for each in characters for entries in system.derived(board, each).values() for name in entries}
    aliases = (alias for part in system.sections(board) for alias, name in part.aliases.items() if name in derived)
    return {*system.scores, *aliases} - derived


def numbers_of(system: System, board: Board, character: Character) -> dict[str, int]:
    """By name and by alias. One that is worked out comes before one that is kept."""
    found: dict[str, int] = {}
    for section in reversed(system.sections(board)):
        kept = {name: value for name, value in character.entries(section).items() if type(value) is int}
        found |= kept | {alias: kept[name] for alias, name in section.aliases.items() if name in kept}
    for entries in system.derived(board, character).values():
        found |= {name: value for name, value in entries.items() if type(value) is int}
    return found


def command_for(play: Play, said: Said) -> Said | None:
    """One that would do what a word that is no command was meant to, such as "/check stealth" for "/stealth"."""
    whole = str(said).removeprefix("/")
    if _ENDS_A_TURN.match(whole):
        return Said("done")
    verbs = [*running.rolls_by_name(system_of(play)), ROLL]
    tries = (Said(verb, text) for text in dict.fromkeys((whole, said.verb)) for verb in verbs)
    return next((each for each in tries if running.trial(play.afresh(), each) is None), None)
