"""What holds for the open day, beside its votes."""

import msgspec
from msgspec.structs import replace

from referee.game.outcomes import Outcome, PhaseOpened
from referee.kits.hidden_role.events import DayDecided, DayOverruled, VotesLocked
from referee.kits.hidden_role.roles import DAYTIME, HouseRules


class Today(msgspec.Struct, frozen=True):
    number: int = 1  # of the latest day to have begun
    votes_locked: bool = False
    overrulings: tuple[DayOverruled, ...] = ()

    def after(self, event: Outcome) -> "Today":
        match event:
            case PhaseOpened(kind, count) if kind in DAYTIME:
                return replace(self, number=count)
            case VotesLocked():
                return replace(self, votes_locked=True)
            case DayOverruled():
                return replace(self, overrulings=(*self.overrulings, event))
            case DayDecided():
                return Today(self.number)
        return self

    def ends_at_majority(self, house: HouseRules) -> bool:
        return house.majority and self.number >= house.majority_from_day
