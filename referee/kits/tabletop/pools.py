"""Points that are paid and gained, such as mana or Fate. Each pool is one number in a section of the sheet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from referee.kits.tabletop.board import Board
from referee.kits.tabletop.events import AlreadyFull, Change
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.sheet import Character, Section


@dataclass(frozen=True)
class Pools:
    section: Section
    most: Callable[[Board, Character, str], int] | None = None  # without it, as much as the section can hold
    refusals: Mapping[str, str] = field(default_factory=dict)  # by pool, where "not-enough" will not do

    def pay(self, play: Play, kind: Change, who: str, pool: str, amount: int, reason: str = "") -> None:
        if play.board.characters[who].number(self.section, pool) < amount:
            raise Refusal(self.refusals.get(pool, "not-enough"), character=who, entry=pool, needed=amount)
        play.add(kind, who, self.section, pool, -amount, reason)

    def pay_for(self, play: Play, kind: Change, who: str, pool: str, amount: int, action: str) -> None:
        """What a secret action costs shows on the sheet, but not what it was."""
        self.pay(play, kind, who, pool, amount, "" if play.is_kept_from_readers(play.board.characters[who]) else action)

    def gain(self, play: Play, kind: Change, who: str, pool: str, amount: int, reason: str = "") -> None:
        """It stops at the most, and is never refused for that, since a deadline cannot be."""
        character = play.board.characters[who]
        most = self.most(play.board, character, pool) if self.most else self.section.most
        room = most - character.number(self.section, pool)
        if room <= 0 and self.most:
            play.turn.emit(AlreadyFull(who, pool), character.readers)
        play.add(kind, who, self.section, pool, max(min(amount, room), 0), reason)
