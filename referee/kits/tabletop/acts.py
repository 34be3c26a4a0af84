"""What a GM hands a campaign other than by post."""

from referee.game.acts import GmAct, GmWords
from referee.kits.tabletop.sheet import Sheet


class GmGaveCommand(GmWords, frozen=True):
    """It counts as if the GM had posted it in the thread."""

    text: str


class GmEnteredSheet(GmAct, frozen=True):
    character: str
    seat: int | None  # None for an NPC
    sheet: Sheet
    unseen: bool = False
