"""What happens in Changeling Mafia alone. Each of these leaves a mark on a player."""

from typing import ClassVar

from referee.game.outcomes import Outcome


class Marked(Outcome, frozen=True):
    mark: ClassVar[str]
    seat: int


class WentCrazed(Marked, frozen=True):
    mark = "crazed"


class WaiverOffered(Marked, frozen=True):
    mark = "would-waive"


class PromotionWaived(Marked, frozen=True):
    """The last waiver is in. The seat stands for its whole hive, now and later."""

    mark = "waived"


class FireRequested(Marked, frozen=True):
    mark = "death-by-fire"


class DronePromoted(Outcome, frozen=True):
    """It ends any waivers that had been offered."""

    seat: int
    by: int
