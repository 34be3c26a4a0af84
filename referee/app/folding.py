"""What a GM must not come upon by accident, such as the players' script before their own is written."""

from typing import Final, NamedTuple

from referee.game.outbox import PUBLIC, Letter
from referee.reading.message import Message


class Folded(NamedTuple):
    """The GM can always unfold it. It only stays out of sight until they ask."""

    positions: frozenset[int] = frozenset()  # of inputs, and of their steps
    messages: frozenset[Message] = frozenset()
    preview: bool = False

    def hides(self, letter: Letter) -> bool:
        may_quote_one = bool(self.positions and letter.queued.correction)
        return (letter.step in self.positions or may_quote_one) and letter.to not in PUBLIC


NOTHING: Final = Folded()
