"""The parts of a private message that its sender did not write: a quoted letter, and a phone's signature."""

import re

from referee.reading.vocabulary import Vocabulary

_QUOTED = re.compile(
    r"[ \t]{0,9}(?:>|-{3,9} ?original message|(?:from|to|sent|date|subject): .*\S|.{1,80} wrote:[ \t]*\S)",
    re.IGNORECASE,
)
_RECEIPT = re.compile(r"\byour order(?: for [\w ]{1,30})? (?:is in|still stands):[^.\n]*", re.IGNORECASE)


def own_words(text: str, vocabulary: Vocabulary) -> str:
    """Quotes that markup shows are gone already. These are the ones that a reply by mail, or a paste, leaves."""
    signatures = tuple(vocabulary["order_signatures"])
    lines = (line for line in text.split("\n") if not line.strip().casefold().startswith(signatures))
    return _RECEIPT.sub("", "\n".join(line for line in lines if not _QUOTED.match(line)))
