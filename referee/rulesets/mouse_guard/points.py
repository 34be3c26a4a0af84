"""Fate, Persona and checks, as they are paid and gained."""

from referee.kits.tabletop.events import SheetChange
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Refusal
from referee.rulesets.mouse_guard.sheet import POINTS


def pay(play: Play, kind: type[SheetChange], who: str, name: str, amount: int, reason: str) -> None:
    if play.board.characters[who].number(POINTS, name) < amount:
        raise Refusal("no-checks" if name == "checks" else "not-enough", character=who, entry=name, needed=amount)
    play.add(kind, who, POINTS, name, -amount, reason)


def gain(play: Play, kind: type[SheetChange], who: str, name: str, amount: int, reason: str = "") -> None:
    """It stops at the most that a sheet can hold, since a deadline cannot be refused."""
    play.add(
        kind, who, POINTS, name, min(amount, POINTS.most - play.board.characters[who].number(POINTS, name)), reason
    )
