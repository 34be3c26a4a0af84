"""How alike two messages are, whichever way each of them reached the game."""

import re
import unicodedata
from functools import lru_cache

from referee.reading.markup import read_spans
from referee.reading.message import THREAD, Message
from referee.reading.names import letters as letters_of
from referee.reading.spans import QUOTED, text_of, visible

_COMPARED = 2_000  # characters, as comparing takes time by the square of the length
_ALIKE_POSTS, _ALIKE_PMS = 0.65, 0.85  # a PM is seldom edited, and a second one is often a change of mind


def text(message: Message) -> str:
    """As it was written, but for its spacing."""
    return " ".join(message.text.split())


def look(message: Message) -> tuple[tuple[str, int], ...]:
    """Each character and its style, so that the same post in another markup is the same post."""
    spans = read_spans(message.text, message.markup)
    return tuple((char, span.style) for span in spans for char in span.text if not char.isspace())


def is_same(one: Message, other: Message) -> bool:
    return one.text == other.text or look(one) == look(other)


@lru_cache(maxsize=4096)
def own_words(message: Message) -> str:
    """With no markup, and no quotes, which each way of copying lays out differently."""
    return _plain(message, QUOTED)


def ink(message: Message) -> str:
    return own_words(message).replace(" ", "")


def letters(message: Message) -> str:
    """Copying can also add or lose smilies and the bullets of a list."""
    return letters_of(own_words(message))


def is_plain(message: Message) -> bool:
    return not any(span.style & ~QUOTED for span in read_spans(message.text, message.markup))


def goes_on_from(longer: Message, shorter: Message) -> bool:
    """A selection can stop short, and copied text can take in a signature."""
    return letters(longer).startswith(letters(shorter))


def ends_its_quote(unclear: Message, other: Message) -> bool:
    """Whether `other` is a post whose own words were taken for part of its quote."""
    own = letters(other)
    return "quote" in unclear.assumed and bool(own) and letters_of(_plain(unclear, 0)).endswith(own[-_COMPARED:])


def could_be_edit(before: Message, after: Message) -> bool:
    from rapidfuzz.distance import Indel

    old, new = (own_words(each)[:_COMPARED].casefold() for each in (before, after))
    if before.channel != THREAD:
        return Indel.normalized_similarity(old, new) >= _ALIKE_PMS
    fewer, more = sorted((set(re.findall(r"\w+", each)) for each in (old, new)), key=len)
    return len(fewer & more) * 2 >= len(fewer) > 0 or Indel.normalized_similarity(old, new) >= _ALIKE_POSTS


def _plain(message: Message, without: int) -> str:
    words = visible(text_of(read_spans(message.text, message.markup), without))
    return " ".join(unicodedata.normalize("NFKC", words).split())
