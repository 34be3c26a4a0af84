"""Who held each seat when something happened, so that a replacement is not credited with what the leaver did."""

from referee.game.history import History
from referee.game.holders import changes_ahead
from referee.game.outcomes import SeatHandedOver
from referee.reports.page import Page


class PastHolders:
    """One page of wording, as it would name the seats at any point in the play."""

    def __init__(self, history: History, page: Page) -> None:
        standing = [
            (each.position, each.event) for each in history.every(SeatHandedOver) if history.stands(each.position)
        ]
        ahead = [each.event for each in changes_ahead(history) if isinstance(each.event, SeatHandedOver)]
        self._handovers = [*standing, *((len(history.records) + 1, event) for event in ahead)]
        self._pages = {0: page}  # by how many handovers are still to come

    def page_at(self, position: int) -> Page:
        """For the standing outcome at this position."""
        to_come = [event for place, event in self._handovers if place > position]
        if len(to_come) not in self._pages:
            self._pages[len(to_come)] = self._pages[0].naming({each.seat: each.leaver for each in reversed(to_come)})
        return self._pages[len(to_come)]

    def name_at(self, position: int, seat: int | str) -> str:
        page = self.page_at(position)
        return page.finish(page.name(seat)) if isinstance(seat, str) else page.name(seat)
